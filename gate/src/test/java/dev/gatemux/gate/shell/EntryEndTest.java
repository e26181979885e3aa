package dev.gatemux.gate.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EntryEndTest {
  private static final List<String> LINES =
      List.of(
          "ls",
          "",
          "# it's",
          "a; b &",
          "a \\",
          "a |",
          "a &&",
          "a 'b",
          "c' d",
          "a \"b",
          "c\"",
          "a $(b",
          ")",
          "if a; then",
          "fi",
          "for a in b",
          "do c",
          "done",
          "a() {",
          "}",
          "case a in",
          "b) c;;",
          "esac",
          "cat <<E",
          "cat <<-'E' | a",
          "E",
          "\tE",
          "a=(b",
          "a `b",
          "[[ a",
          "]]",
          "(",
          "a # b \\");

  @ParameterizedTest
  @EnumSource(names = {"BASH", "ZSH"})
  void isWhereParsingLineByLineWouldStop(Dialect dialect) {
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      List<String> lines = random.ints(6, 0, LINES.size()).mapToObj(LINES::get).toList();
      String text = String.join("\n", lines) + "\n";
      int end = text.indexOf('\n');
      while (end + 1 < text.length()
          && ShellParser.parse(text.substring(0, end), dialect) instanceof ParseResult.Incomplete) {
        end = text.indexOf('\n', end + 1);
      }
      if (ShellParser.parse(text.substring(0, end), dialect) instanceof ParseResult.Parsed) {
        assertThat(ShellParser.entryEnd(text, dialect)).as(text).isEqualTo(end);
      }
    }
  }
}
