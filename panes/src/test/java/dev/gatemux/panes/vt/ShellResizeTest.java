package dev.gatemux.panes.vt;

import static dev.gatemux.panes.vt.ScrollbackTest.everything;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.pane.Desk;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellResizeTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish"})
  void aHalfTypedLineIsNeitherDoubledNorPaintedOverEarlierOutput(String shell) throws Exception {
    try (Desk desk = new Desk(scratch).shell(shell)) {
      desk.run("printf '%070d\\n' 7");
      desk.awaitPrompt();
      String before = lines(desk);
      String typed = " echo " + "abcdefghij".repeat(5);
      desk.keys(typed.strip()).awaitText(typed);
      for (int cols : new int[] {25, 80, 41, 33, 80}) {
        long changes =
            desk.get(
                pane -> {
                  pane.resize(cols, 24);
                  return pane.terminal().changes();
                });
        desk.await("a repaint", () -> desk.get(pane -> pane.terminal().changes()) > changes);
        typed += "_" + cols;
        String expected = (before + typed).replace("\n", "");
        desk.keys("_" + cols);
        desk.await(expected, () -> lines(desk).replace("\n", "").equals(expected));
      }
      assertThat(lines(desk)).isEqualTo(before + typed);
    }
  }

  private static String lines(Desk desk) {
    return desk.get(pane -> everything(pane.terminal(), Capture.Option.JOIN));
  }
}
