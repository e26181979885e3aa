package dev.gatemux.panes.vt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScrollbackTest {
  static String everything(Terminal terminal, Capture.Option... options) {
    return Capture.text(terminal, Integer.MIN_VALUE, Integer.MAX_VALUE, Set.of(options))
        .stripTrailing();
  }

  @Test
  void rowsComeBackExactlyAsTheyLeftTheScreen() {
    Terminal tall = new Terminal(300, 2500, 0);
    Terminal small = new Terminal(300, 1, 2500);
    RandomOutput random = new RandomOutput(3, 300, 5);
    for (int i = 0; i < 800; i++) {
      String link = i % 7 == 0 ? "\033]8;;https://example.test/" + i + "\007é\033]8;;\007" : "";
      String line = random.line() + link + (i % 5 == 0 ? "\033[44m\033[K\033[m" : "") + "\r\n";
      // A row that wrapping scrolls in takes the current background, so start each afresh.
      tall.feed("\033[?7l" + line);
      small.feed("\033[?7l" + line);
    }
    assertThat(small.historySize()).isEqualTo(800);
    for (int y = 0; y < 800; y++) {
      assertThat(small.row(y - 800).firstDifference(tall.row(y), 0, 300))
          .as("row %d", y)
          .isEqualTo(300);
    }
  }

  @Test
  void keepsTheNewestRowsUpToItsLimit() {
    Terminal terminal = new Terminal(20, 3, 5000);
    IntStream.range(0, 50_000).forEach(i -> terminal.feed("line " + i + "\r\n"));
    assertThat(terminal.historySize()).isEqualTo(5000);
    assertThat(terminal.row(-5000).text()).isEqualTo("line 44998");
    assertThat(terminal.row(-1).text()).isEqualTo("line 49997");
  }

  @Test
  void tenThousandColouredLinesTakeUnderThreeAndAHalfMegabytes() {
    Terminal terminal = new Terminal(200, 50, 10_000);
    Random random = new Random(1);
    for (int line = 0; line < 12_000; line++) {
      for (int word = 0; word < 28; word++) {
        terminal.feed("\033[" + random.nextInt(2) + ";38;5;" + random.nextInt(256) + "mcolour ");
      }
      terminal.feed("\033[m\r\n");
    }
    assertThat(terminal.historyBytes()).isBetween(1_960_000L, 3_500_000L);
  }

  @Test
  void aSnapshotStandsStillWhileOutputGoesOn() {
    Terminal terminal = new Terminal(80, 5, 2000);
    IntStream.range(0, 3000).forEach(i -> terminal.feed(("old " + i).repeat(8) + "\r\n"));
    String before = everything(terminal);
    Terminal snapshot = terminal.snapshot();
    IntStream.range(0, 9000).forEach(i -> terminal.feed(("new " + i).repeat(8) + "\r\n"));
    assertThat(everything(snapshot)).isEqualTo(before);
  }

  @Test
  void theAlternateScreenAddsNothingAndErasingTheScrollbackSparesTheScreen() {
    Terminal terminal = new Terminal(10, 2, 100);
    terminal.feed("a\r\nb\r\nc\033[?1049h1\r\n2\r\n3\r\n\033[2J\033[?1049l");
    assertThat(everything(terminal)).isEqualTo("a\nb\nc");
    terminal.feed("\033[3J");
    assertThat(everything(terminal)).isEqualTo("b\nc");
  }
}
