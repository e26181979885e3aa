package dev.gatemux.panes.vt;

import static dev.gatemux.panes.vt.Capture.Option.ESCAPES;
import static dev.gatemux.panes.vt.Capture.Option.JOIN;
import static dev.gatemux.panes.vt.ScrollbackTest.everything;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReflowTest {
  @Test
  void anySeriesOfSizesKeepsTheLinesTheirStylesAndTheCursor() {
    for (int seed = 0; seed < 40; seed++) {
      Random sizes = new Random(seed);
      RandomOutput random = new RandomOutput(seed, 40, 10);
      Terminal resized = new Terminal(40, 10, 100_000);
      Terminal steady = new Terminal(2000, 10, 100_000);
      for (int step = 0; step < 12; step++) {
        resized.resize(40, 10);
        for (int lines = sizes.nextInt(seed % 4 == 0 ? 200 : 8); lines >= 0; lines--) {
          String line = "\r\n" + random.line();
          resized.feed(line);
          steady.feed(line);
        }
        resized.resize(1 + sizes.nextInt(70), 1 + sizes.nextInt(20));
        resized.resize(1 + sizes.nextInt(70), 1 + sizes.nextInt(20));
        resized.feed("|");
        steady.feed("|");
        assertThat(everything(resized, JOIN, ESCAPES).lines().toList())
            .as("seed %d, step %d", seed, step)
            .containsExactlyElementsOf(everything(steady, JOIN, ESCAPES).lines().toList());
      }
    }
  }

  @Test
  void aFullScrollbackSurvivesOneCellAndBack() {
    Terminal terminal = new Terminal(100, 10, 20_000);
    IntStream.range(0, 30_000).forEach(i -> terminal.feed("漢" + "x".repeat(80) + i + "\r\n"));
    terminal.feed("$ ");
    String before = everything(terminal);
    terminal.resize(1, 1);
    terminal.resize(100, 10);
    assertThat(everything(terminal)).isEqualTo(before);
    assertThat(terminal.cursorX()).isEqualTo(2);
    assertThat(terminal.cursorY()).isEqualTo(9);
  }

  @Test
  void aWideGlyphMovesWholeToTheNextRow() {
    Terminal terminal = new Terminal(10, 4, 10);
    terminal.feed("ab漢字c");
    terminal.resize(5, 4);
    assertThat(Capture.screen(terminal)).isEqualTo("ab漢\n字c\n\n\n");
  }

  @Test
  void theCursorReturnsToItsTextAfterAResizeInsideVim() {
    Terminal terminal = new Terminal(20, 6, 100);
    terminal.feed("0123456789abcdef\r\n$ vim\r\n\033[?1049h\033[5;5Hediting");
    terminal.resize(8, 6);
    terminal.feed("\033[?1049l$");
    assertThat(Capture.screen(terminal)).isEqualTo("01234567\n89abcdef\n$ vim\n$\n\n\n");
  }

  @Test
  void aShellThatRepaintsItsMarkedPromptLeavesOnlyOne() {
    Terminal terminal = new Terminal(20, 6, 100);
    terminal.feed("done\r\n\033]133;A\007~/project $ make");
    terminal.resize(10, 6);
    terminal.feed("\r\033[K~/project $ make");
    assertThat(everything(terminal)).isEqualTo("done\n~/project\n$ make");
    terminal.resize(20, 6);
    terminal.feed("\r\033[K\033[A\033[K~/project $ make");
    assertThat(everything(terminal)).isEqualTo("done\n~/project $ make");
  }

  @Test
  void growingBringsBackScrolledRowsButNotClearedOnes() {
    Terminal terminal = new Terminal(10, 2, 100);
    terminal.feed("gone\033[H\033[2Ja\r\nb\r\nc");
    terminal.resize(10, 5);
    assertThat(Capture.screen(terminal)).isEqualTo("a\nb\nc\n\n\n");
  }

  @Test
  void promptMarksFollowTheirText() {
    Terminal terminal = new Terminal(20, 2, 100);
    terminal.feed("0123456\033]133;A\007$ x\r\n\033]133;C\007out\r\n\r\n");
    terminal.resize(5, 2);
    assertThat(terminal.row(-2).text()).isEqualTo("56$ x");
    assertThat(terminal.row(-2).promptColumn()).isEqualTo(2);
    assertThat(terminal.row(-1).startsOutput()).isTrue();
  }
}
