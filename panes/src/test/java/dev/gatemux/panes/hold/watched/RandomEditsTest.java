package dev.gatemux.panes.hold.watched;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.pane.Desk;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever the keys, the line that is judged is the line that the far shell runs. */
@Execution(ExecutionMode.CONCURRENT)
class RandomEditsTest {
  private static final int LINES = 20;

  /** No command's name is made of these. */
  private static final List<String> LETTERS = List.of("7", "8", "9", "é", "語");

  private static final List<String> EDITS =
      List.of(
          "\u0001",
          "\u0005",
          "\u0006",
          "\u007f",
          "\u0017",
          "\u000b",
          "\u0019",
          "\u001bb",
          "\u001b[D",
          Desk.UP);

  @ParameterizedTest
  @EnumSource(names = "DASH", mode = EnumSource.Mode.EXCLUDE)
  void theLogHoldsWhatRan(Far far, @TempDir Path scratch) throws Exception {
    Random random = new Random(Long.getLong("gatemux.seed", 4) + far.ordinal());
    try (Trip trip = new Trip(scratch, far, "test-host").connect().slow(20, true)) {
      Desk desk = trip.desk;
      trip.write("ran", "");
      for (int line = 1; line <= LINES; line++) {
        int count = line;
        desk.keys(keys(random) + "\r");
        desk.await("line " + line, () -> trip.read("ran").lines().count() == count);
        assertThat(words(desk.rows().getLast().command()))
            .as("%s", desk)
            .isEqualTo(words(trip.read("ran").lines().toList().getLast()));
        desk.awaitPrompt(far.prompt);
      }
      desk.assertNeverAsked();
    }
  }

  /** At the end of a row, spaces look like a line break, and a wide letter's gap like a space. */
  private static String words(String line) {
    return line.replaceAll("\\s+", " ").replace(" 語", "語").strip();
  }

  private static String keys(Random random) {
    StringBuilder keys = new StringBuilder();
    for (int step = random.nextInt(6); step >= 0; step--) {
      for (int letter = random.nextInt(random.nextBoolean() ? 6 : 50); letter > 0; letter--) {
        keys.append(random.nextInt(6) == 0 ? " " : LETTERS.get(random.nextInt(LETTERS.size())));
      }
      keys.append(EDITS.get(random.nextInt(EDITS.size())));
    }
    return keys + "7";
  }
}
