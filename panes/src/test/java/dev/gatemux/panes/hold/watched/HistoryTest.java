package dev.gatemux.panes.hold.watched;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time !!   | time ls -l a
          cat !$    | cat a
          echo "!$" | echo "a"
          ^-l^-d    | ls -d a
          ^a^b^ c   | ls -l b c
          """)
  void followsTheCommonForms(String line, String expanded) {
    assertThat(History.expand(line, "ls -l a")).isEqualTo(expanded);
    assertThat(History.expand(line, null)).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"!ls", "!-2", "!12", "echo !*", "!!:0", "!!$", "!!^", "!!*", "!!-", "^x^y"})
  void givesUpOnTheRest(String line) {
    assertThat(History.expand(line, "ls -l a")).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "! true",
        "[ a != b ]",
        "echo '!!'",
        "echo \\!a",
        "echo \"hi!\"",
        "wait $!;",
        "echo ${!a}",
        "ls [!a]*"
      })
  void leavesOtherMarksAlone(String line) {
    assertThat(History.expand(line, null)).isEqualTo(line);
  }
}
