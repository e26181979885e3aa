package dev.gatemux.panes.vt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.text.Normalizer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Screens on which tmux and xterm.js agree, and real programs' output as tmux shows it. */
class ScreensTest {
  record Case(
      String name, int cols, int rows, String bytes, List<String> screen, List<Integer> cursor) {
    @Override
    public String toString() {
      return name;
    }
  }

  static List<Case> cases() throws IOException {
    return Stream.concat(read("screens.jsonl").stream(), read("recordings.jsonl").stream())
        .toList();
  }

  private static List<Case> read(String name) throws IOException {
    try (var lines = ScreensTest.class.getResourceAsStream(name)) {
      return new ObjectMapper().readerFor(Case.class).<Case>readValues(lines).readAll();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void whole(Case expected) {
    Terminal terminal = new Terminal(expected.cols(), expected.rows(), 100);
    terminal.feed(expected.bytes());
    check(terminal, expected);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void byteByByte(Case expected) {
    Terminal terminal = new Terminal(expected.cols(), expected.rows(), 100);
    byte[] bytes = expected.bytes().getBytes(UTF_8);
    for (int at = 0; at < bytes.length; at++) {
      terminal.feed(bytes, at, 1);
    }
    check(terminal, expected);
  }

  private static void check(Terminal terminal, Case expected) {
    assertThat(composed(Capture.screen(terminal)))
        .isEqualTo(composed(String.join("\n", expected.screen()) + "\n"));
    int column = Math.min(expected.cursor().getFirst(), expected.cols() - 1);
    assertThat(List.of(terminal.cursorX(), terminal.cursorY()))
        .containsExactly(column, expected.cursor().getLast());
  }

  private static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }
}
