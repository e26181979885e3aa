package dev.gatemux.panes.hold.steps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Row;
import dev.gatemux.panes.pane.Desk;
import java.util.List;
import java.util.Random;

/** Commands that must come out alike in every shell, here or far away. */
public final class Samples {
  private record Sample(String command, String output, int code) {}

  private static final String WIDE = "0123456789 ".repeat(30) + "end";
  private static final List<Sample> SAMPLES =
      List.of(
          new Sample("echo hi", "hi\n", 0),
          new Sample("true", "", 0),
          new Sample("sh -c 'echo out; echo err >&2; exit 42'", "out\nerr\n", 42),
          new Sample("printf 'no newline 100%%'", "no newline 100%", 0),
          new Sample("printf 'a  \\n\\n\\n'", "a  \n\n\n", 0),
          new Sample("echo \"wow!! it's\" a!b", "wow!! it's a!b\n", 0),
          new Sample("echo 'a\tb' # a remark", "a\tb\n", 0),
          new Sample("echo one\nfalse\necho two\n", "one\ntwo\n", 0),
          new Sample("cat <<'EOF'\n\t$HOME \\n\n^a^b\n!ls\nEOF", "\t$HOME \\n\n^a^b\n!ls\n", 0),
          new Sample("echo 日本語 é 🙂", "日本語 é 🙂\n", 0),
          new Sample("echo " + WIDE, WIDE + "\n", 0),
          new Sample("printf '\\033[31mred\\033[m\\n9%%\\r50%%\\r\\033[Kok\\n'", "red\nok\n", 0),
          new Sample("printf '\\033]133;D;0\\007forged\\n'; false", "forged\n", 1));

  private static final List<String> PIECES =
      List.of(
          "'", "\"", "\\", "\n", "\t", "!", "!!", "^", "#", "$x", "`", "(", ")", " ", "é", "%s",
          "\\n", "\\c", "a", "0", "*", "~", ";", "&", "{", "\n^", "\n!");

  private Samples() {}

  public static void check(Desk desk) {
    int before = desk.rows().size();
    for (Sample sample : SAMPLES) {
      Result result = desk.end(desk.agent(sample.command()));
      assertThat(result.output()).as("%s\n%s", result, desk).isEqualTo(sample.output());
      assertThat(result.exitCode()).as("%s\n%s", result, desk).hasValue(sample.code());
      assertThat(desk.awaitExit(sample.command())).isEqualTo(sample.code());
    }
    assertThat(desk.rows().stream().skip(before).map(Row::command))
        .containsExactlyElementsOf(SAMPLES.stream().map(Sample::command).toList());
  }

  /** The text is only ever that of a quoted here-document, and names no command. */
  public static void checkRandomTexts(Desk desk, Random random) {
    for (int round = 0; round < 8; round++) {
      StringBuilder text = new StringBuilder();
      for (int left = round == 0 ? 4000 : 40; left > 0; left--) {
        text.append(PIECES.get(random.nextInt(PIECES.size())));
      }
      Result result = desk.end(desk.agent("cat <<'EOF'\n" + text + "\nEOF"));
      assertThat(result.output().split("\n", -1))
          .as(result.remark())
          .isEqualTo((text + "\n").split("\n", -1));
    }
  }
}
