package dev.gatemux.agents.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.PatchFailedException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
  @Test
  void showsAChangeWithThreeLinesRoundIt() {
    Diff diff = Diff.of(numbers(1, 20), numbers(1, 20).replace("\n10\n", "\nten\n"));
    assertThat(diff)
        .isEqualTo(new Diff("@@ -7,7 +7,7 @@\n 7\n 8\n 9\n-10\n+ten\n 11\n 12\n 13\n", 1, 1));
  }

  @Test
  void lineEndsAreDifferences() {
    assertThat(Diff.of("a\n", "a").text()).endsWith("-a\n+a\n\\ No newline at end of file\n");
    assertThat(Diff.of("a\n", "a\r\n").text()).endsWith("-a\n+a\r\n");
    assertThat(Diff.of("a\n", "a\n").text()).isEmpty();
  }

  @Test
  void anyDiffAppliesAsAPatch() throws PatchFailedException {
    Random random = new Random(8);
    for (int round = 0; round < 300; round++) {
      String before = text(random, 1 + random.nextInt(40), 6);
      String after = text(random, 1 + random.nextInt(40), 6);
      List<String> patch = ("--- a\n+++ b\n" + Diff.of(before, after).text()).lines().toList();
      assertThat(DiffUtils.patch(before.lines().toList(), UnifiedDiffUtils.parseUnifiedDiff(patch)))
          .isEqualTo(after.lines().toList());
    }
  }

  @Test
  @Timeout(20)
  void unlikeBigTextsAreShownAsReplacedAndWhatIsCutIsCounted() {
    Random random = new Random(8);
    Diff diff = Diff.of(text(random, 200_000, 1000), text(random, 200_000, 1000));
    assertThat(diff.added()).isGreaterThan(199_990);
    assertThat(diff.text().length()).isLessThan(Diff.LONGEST + 100);
    assertThat(diff.text()).containsPattern("\\\\ Too long to show: [0-9,]+ more lines\n$");
  }

  @Test
  void aFewChangesInABigFileStaySmall() {
    String before = numbers(1, 200_000);
    Diff diff = Diff.of(before, before.replace("\n5\n", "\n").replace("\n199990\n", "\nx\n"));
    assertThat(List.of(diff.added(), diff.removed())).containsExactly(1, 2);
  }

  @Test
  void anEditComesOutFromUnderChangesAboveAndBelow() {
    String after = numbers(1, 9).replace("5\n", "five\nmore\n");
    String now = "top\n" + after.replace("2\n", "").replace("8\n", "eight\n");
    assertThat(Merge.revert(bytes(numbers(1, 9)), bytes(after), bytes(now)))
        .hasValue(bytes("top\n1\n3\n4\n5\n6\n7\neight\n9\n"));
    assertThat(Merge.revert(bytes(numbers(1, 9)), bytes(after), bytes(after.replace("6", "six"))))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "/p/.env.local,Secret file",
    "/p/secrets/a.yml,Secret file",
    "/p/package.json,Dependency file",
    "/p/Cargo.toml,Dependency file",
    "/p/requirements-dev.txt,Dependency file",
    "/p/vite.config.ts,Config file",
    "/p/.github/workflows/ci,Config file",
    "/p/.bashrc,Config file",
    "/p/src/arc.java,''"
  })
  void pointsOutKindsOfFile(Path file, String note) {
    assertThat(String.join("", Notes.ofWrite(file, Diff.of("a\n", "b\n")))).isEqualTo(note);
  }

  @Test
  void pointsOutLostLines() {
    Path file = Path.of("/p/a");
    assertThat(Notes.ofWrite(file, Diff.of(numbers(1, 30), "x\n")))
        .containsExactly("Deletes 30 lines");
    assertThat(Notes.ofWrite(file, Diff.of("a\nb\n", ""))).containsExactly("Empties the file");
    assertThat(Notes.ofWrite(file, Diff.of("a\nb\n", "a\n"))).isEmpty();
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  static String numbers(int first, int last) {
    return IntStream.rangeClosed(first, last).mapToObj(n -> n + "\n").collect(Collectors.joining());
  }

  private static String text(Random random, int lines, int kinds) {
    return random.ints(lines, 0, kinds).mapToObj(n -> n + "\n").collect(Collectors.joining());
  }
}
