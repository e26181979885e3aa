package dev.gatemux.tui.frame;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.vt.Colour;
import dev.gatemux.panes.vt.RandomOutput;
import dev.gatemux.panes.vt.Row;
import dev.gatemux.panes.vt.Style;
import dev.gatemux.panes.vt.Terminal;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameWriterTest {
  private final Terminal pane = new Terminal(40, 10, 0);
  private final Terminal outer = new Terminal(40, 10, 0);
  private final Frame frame = new Frame(40, 10);
  private FrameWriter writer = new FrameWriter(Display.FULL);

  /** Prints in a pane that fills the frame, and gives what the outer terminal is sent. */
  private String print(String output) {
    pane.feed(output.replace('␛', '\033'));
    frame.blit(pane, 0, 0, 40, 10);
    frame.cursor(pane.cursorX(), pane.cursorY(), pane.cursorShape());
    return send();
  }

  private String send() {
    byte[] bytes = writer.write(frame);
    outer.feed(bytes, 0, bytes.length);
    return new String(bytes, UTF_8).replace('\033', '␛');
  }

  /** What a person can see of each cell: of a plain space, only its background. */
  private static List<String> looks(Row row) {
    int seenOnSpace = Style.REVERSE | Style.ANY_UNDERLINE | Style.STRIKE | Style.OVERLINE;
    return IntStream.range(0, 40)
        .mapToObj(
            x ->
                row.isSpace(x) && !row.style(x).has(seenOnSpace)
                    ? "on " + row.style(x).background()
                    : row.glyph(x) + row.style(x))
        .toList();
  }

  private void assertInStep(String description) {
    for (int y = 0; y < 10; y++) {
      assertThat(looks(outer.row(y))).as(description).isEqualTo(looks(frame.row(y)));
    }
    assertThat(List.of(outer.cursorX(), outer.cursorY()))
        .containsExactly(frame.cursorX(), frame.cursorY());
  }

  @Test
  void replayingTheBytesGivesEveryFrame() {
    for (int seed = 0; seed < 40; seed++) {
      RandomOutput random = new RandomOutput(seed, 40, 10);
      for (int step = 0; step < 30; step++) {
        print(step % 3 == 0 ? "\r\n" + random.line() : random.mixture(1 + step, true));
        assertInStep("seed " + seed + ", step " + step);
      }
    }
  }

  @Test
  void panesSideBySideAndTextOverThemStayInStep() {
    Terminal other = new Terminal(40, 10, 0);
    RandomOutput random = new RandomOutput(7, 40, 10);
    for (int step = 0; step < 300; step++) {
      (step % 3 == 0 ? pane : other).feed(random.mixture(5, true));
      frame.blit(pane, 0, 0, 19, 10);
      frame.blit(other, 19, 0, 30, 12);
      for (int y = 0; y < 10; y++) {
        assertThat(frame.row(y).text(0, 18)).isEqualTo(pane.row(y).text(0, 18));
        assertThat(frame.row(y).text(19, 39)).isEqualTo(other.row(y).text(0, 20));
      }
      frame.put(step % 37, step % 10, "漢 dialog", Style.PLAIN.with(Style.REVERSE));
      frame.cursor(step % 40, 0, 0);
      send();
      assertInStep("step " + step);
    }
  }

  @Test
  void aGlyphWithNoRoomToWidenSurvivesInAWiderPane() {
    pane.resize(1, 10);
    pane.feed("⚠️x");
    pane.resize(40, 10);
    print("");
    assertInStep("widened");
    assertThat(outer.row(0).text()).isEqualTo("⚠x");
  }

  @Test
  void anEchoIsOneByteAndNoChangeIsNone() {
    print("$ ");
    assertThat(print("l")).isEqualTo("l");
    assertThat(print(" ")).isEqualTo(" ");
    assertThat(print("")).isEmpty();
  }

  @Test
  void scrollingSendsOnlyTheNewRow() {
    IntStream.range(0, 10).forEach(i -> print("\r\n" + String.valueOf(i).repeat(35)));
    assertThat(print("\r\nnew")).isEqualTo("␛[1;10r␛[M␛[1;10r␛[10Hnew");
    assertInStep("up");
    assertThat(print("␛[3;8r␛[3H␛[2T")).isEqualTo("␛[3;8r␛[3H␛[2L␛[1;10r␛[3H");
    assertInStep("down");
  }

  @Test
  void blanksAreErasedAndStylesChangeByDifference() {
    print("x".repeat(40) + "\r");
    assertThat(print("␛[1;31ma␛[32mb␛[m␛[20X␛[20Cc␛[K"))
        .isEqualTo("␛[1;31ma␛[32mb␛[m␛[20X␛[20Cc␛[K");
  }

  @Test
  void onlyLargeFramesAreSynchronized() {
    assertThat(print("small")).doesNotContain("2026");
    assertThat(print("x".repeat(300))).startsWith("␛[?2026h␛[?25l").endsWith("␛[?25h␛[?2026l");
  }

  @ParameterizedTest
  @CsvSource({"⚠️,!", "👩‍🚒,👩🚒", "᐀,漢"})
  void aTerminalThatDisagreesAboutAWidthStaysAligned(String glyph, String asDrawn) {
    print("x".repeat(39) + "␛[10Hlast");
    Terminal wrong = outer.snapshot();
    String sent = print("␛[1;3H" + glyph + "␛[1;39H" + glyph);
    wrong.feed(sent.replace('␛', '\033').replace(glyph, asDrawn));
    assertThat(wrong.row(0).text(6, 38)).isEqualTo("x".repeat(32));
    assertThat(wrong.row(0).text(2, 5))
        .isEqualTo(
            outer
                .row(0)
                .text(2, 5)
                .replace(glyph, wrong.row(0).text(2, 2 + outer.row(0).width(2))));
    assertThat(wrong.row(1).text()).isEmpty();
  }

  @Test
  void linksAndControlsNeverLeave() {
    assertThat(print("␛]8;;https://a.test␛\\see\u202e it␛]8;;␛\\"))
        .doesNotContain("]8", "a.test", "\u202e");
    frame.put(0, 1, "a\033]2;b\007\u009b", Style.PLAIN);
    assertThat(send()).contains("a\ufffd").doesNotContain("␛]", "\007", "\u009b");
  }

  @Test
  void theCursorsShapeAndVisibilityAreCarried() {
    print("␛[5 q");
    assertThat(outer.cursorShape()).isEqualTo(5);
    frame.hideCursor();
    assertThat(send()).isEqualTo("␛[?25l");
  }

  @ParameterizedTest
  @CsvSource({
    "COLORTERM,truecolor,␛[1;38;2;255;95;95mx",
    "TERM,xterm-256color,␛[1;38;5;203mx",
    "TERM,linux,␛[1;91mx",
    "NO_COLOR,1,␛[1mx"
  })
  void coloursDegrade(String variable, String value, String expected) {
    writer = new FrameWriter(Display.of(Map.of(variable, value)));
    send();
    frame.put(0, 0, "x", Style.PLAIN.withForeground(Colour.rgb(0xff5f5f)).with(Style.BOLD));
    assertThat(send()).isEqualTo(expected);
  }

  @Test
  void textStaysLegibleWhenItsTwoColoursBecomeOne() {
    writer = new FrameWriter(Display.of(Map.of("TERM", "xterm")));
    print("␛[38;5;19;48;5;17mx␛[38;5;252;48;5;254my");
    assertThat(outer.row(0).style(0).foreground()).isEqualTo(Colour.basic(15));
    assertThat(outer.row(0).style(0).background()).isEqualTo(Colour.basic(4));
    assertThat(outer.row(0).style(1).foreground()).isEqualTo(Colour.basic(0));
    assertThat(outer.row(0).style(1).background()).isEqualTo(Colour.basic(7));
  }

  @ParameterizedTest
  @CsvSource({
    "screen.xterm-kitty, OTHER, INDEXED, false",
    "screen, OTHER, INDEXED, false",
    "xterm-256color, STY, INDEXED, false",
    "screen, TMUX, TRUE, true",
    "screen-256color, OTHER, TRUE, true"
  })
  void gnuScreenGetsNeitherTrueColourNorTheMouse(
      String term, String variable, Display.Colours colours, boolean mouse) {
    Display display = Display.of(Map.of("TERM", term, variable, "1", "COLORTERM", "truecolor"));
    assertThat(display.colours()).isEqualTo(colours);
    assertThat(display.takesMouse()).isEqualTo(mouse);
  }

  @Test
  void aLocaleWithoutUtf8GetsAsciiInTheSameColumns() {
    writer = new FrameWriter(Display.of(Map.of("LC_ALL", "C", "LANG", "en_GB.UTF-8")));
    print("┌─┐│ café 漢|⚠️|");
    assertThat(outer.row(0).text()).isEqualTo("+-+| cafe ? |! |");
  }

  @Test
  void leavingUndoesWhatEnteringAndFramesDid() {
    outer.feed("before");
    outer.feed(
        new String(OuterTerminal.enter(), UTF_8)
            + new String(OuterTerminal.mouse(true, true), UTF_8));
    print("␛[31m␛[3 qred");
    outer.feed(new String(OuterTerminal.leave(), UTF_8));
    assertThat(outer.row(0).text()).isEqualTo("before");
    assertThat(outer.modes()).usingRecursiveComparison().isEqualTo(new Terminal(1, 1, 0).modes());
  }
}
