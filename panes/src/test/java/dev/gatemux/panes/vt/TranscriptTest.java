package dev.gatemux.panes.vt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TranscriptTest {
  private static final String START = "echo\r\n\033]133;C\007";
  private static final String END = "\033]133;D;0\007prompt$ ";
  private static final int KEPT = 100;

  @Test
  void progressOnSeveralLinesLeavesItsLastState() {
    assertThat(text("a 1%\r\nb 1%\r\n\033[2A\033[2Ka done\r\nb 99\b\bok\r\n"))
        .isEqualTo("a done\nb ok\n");
  }

  @Test
  void zshsMarkForAMissingNewlineIsNoOutput() {
    assertThat(text("50% \033[7m%\033[m" + " ".repeat(79) + "\r \r")).isEqualTo("50% ");
  }

  @Test
  void whatIsLeftOutIsCounted() {
    assertThat(text("x".repeat(2 * KEPT))).doesNotContain("trimmed");
    assertThat(text("123456789\n".repeat(1000)))
        .isEqualTo(
            "123456789\n".repeat(10)
                + "[output trimmed: 9810 characters left out]\n"
                + "123456789\n".repeat(9));
  }

  @Test
  void anEndlessLineIsCutBetweenCharacters() {
    assertThat(text("a" + "🙂".repeat(100_000))).matches("a(🙂)+\n\\[output trimmed.*]\n(🙂)+");
  }

  @Test
  void anyOutputGivesBoundedPlainText() {
    List<String> pieces =
        List.of(
            "\033[",
            "9999",
            "A",
            "B",
            "C",
            "D",
            "G",
            "H",
            "J",
            "K",
            "1",
            "\r",
            "\n",
            "\b",
            "🙂",
            " ".repeat(90),
            "x".repeat(5000),
            END,
            START,
            "\033",
            "\0",
            "\u009b");
    Random random = new Random(8);
    for (int round = 0; round < 500; round++) {
      StringBuilder output = new StringBuilder();
      for (int left = random.nextInt(200); left > 0; left--) {
        output.append(pieces.get(random.nextInt(pieces.size())));
      }
      assertThat(text(output.toString()))
          .hasSizeLessThan(3 * KEPT)
          .doesNotContainPattern("[\\p{Cc}\\p{Cs}&&[^\\n\\t]]");
    }
  }

  private static String text(String output) {
    Transcript transcript = new Transcript(null, KEPT, () -> 80);
    byte[] bytes = (START + output + END).getBytes(UTF_8);
    transcript.feed(bytes, bytes.length);
    return transcript.text();
  }
}
