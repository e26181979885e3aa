package dev.gatemux.tui.copy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.vt.Style;
import dev.gatemux.panes.vt.Terminal;
import dev.gatemux.tui.frame.Frame;
import dev.gatemux.tui.input.InputEvent.Mouse;
import dev.gatemux.tui.input.InputEvent.Mouse.Kind;
import dev.gatemux.tui.input.Key;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyModeTest {
  private static final String TEXT =
      "alpha beta-gamma\r\n  f(a[1], 漢字) end\r\n\r\nthis line is long enough to Wrap round\r\nlast beta\r\n$ ";

  private final Terminal terminal = new Terminal(20, 4, 60_000);
  private CopyMode mode;

  private void open(String output, boolean vi) {
    terminal.feed(output);
    mode = new CopyMode(terminal, vi, "-()[],", true);
  }

  /** Presses keys through the default table, and gives the last outcome. */
  private Outcome press(String names) {
    Outcome outcome = Outcome.NOTHING;
    for (String name : names.split(" ")) {
      Key key = Key.parse(name).orElseThrow();
      if (!mode.press(key)) {
        List<String> command =
            CopyKeys.of(mode.keyTable()).stream()
                .filter(binding -> Key.parse(binding.key()).orElseThrow().equals(key))
                .findFirst()
                .orElseThrow()
                .command();
        outcome = mode.run(command.get(2), command.subList(3, command.size()), 1).orElseThrow();
      }
    }
    return outcome;
  }

  private Outcome mouse(Kind kind, int x, int y, int clicks) {
    return mode.mouse(new Mouse(kind, 1, x, y, 0), clicks);
  }

  private Frame drawn() {
    Frame frame = new Frame(terminal.cols(), terminal.rows());
    mode.draw(frame, 0, 0, frame.cols(), frame.rows(), true);
    return frame;
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          vi => g Space e Enter => alpha
          vi => g w Space E Enter => beta-gamma
          vi => g 3 w Space $ Enter => gamma⏎
          vi => g j ^ Space % Enter => f(a[1], 漢字)
          vi => g j f 漢 Space l Enter => 漢字
          vi => g t a ; Space F l Enter => lpha bet
          vi => g } j V Enter => this line is long enough to Wrap round⏎
          vi => k V k Enter => this line is long enough to Wrap round⏎last beta⏎
          vi => g l l Space v j l l Enter => pha⏎f(a
          vi => g w Space e o b Enter => alpha beta
          vi => ? b e t a Enter n D => beta-gamma
          vi => / e n o u . h Space t Enter D => enough to Wrap round
          vi => / e n x ? o . * h Enter D => enough to Wrap round
          vi => / l a s x { 0 } t Enter D => last beta
          vi => / z z | e n d $ Enter D => end
          vi => ? b e t . - Enter Enter => beta-
          emacs => C-p C-Space C-a M-w => last beta
          vi => ? w r a p Enter Space e Enter => Wrap
          vi => g j X G M-x w D => f(a[1], 漢字) end
          vi => g ? l a s t Escape D => alpha beta-gamma
          vi => g / ( a Enter D => (a[1], 漢字) end
          emacs => M-< C-Space M-f M-f M-w => alpha beta
          emacs => C-p C-a C-Space C-n M-w => last beta⏎
          emacs => C-r b e t C-r Enter C-k => beta-gamma
          emacs => M-< C-s b e Enter C-Space M-3 C-f C-w => ta-
          emacs => C-r x BSpace 字 Enter C-k => 字) end
          """)
  void keysCopyThisText(String keys, String pressed, String expected) {
    open(TEXT, keys.equals("vi"));
    Outcome outcome = press(pressed);
    assertThat(outcome.text().replace('\n', '⏎')).isEqualTo(expected);
    assertThat(outcome.closed()).isTrue();
  }

  @Test
  void aCapitalMakesTheSearchExactAndAMissSaysSo() {
    open(TEXT, true);
    press("? B e t a Enter");
    assertThat(drawn().row(0).text()).endsWith("no match [0/3]");
  }

  @Test
  void matchesShowAsTheyAreTyped() {
    open(TEXT, false);
    press("C-r a l p");
    Frame frame = drawn();
    assertThat(frame.text())
        .isEqualTo("alpha beta-gamm[3/3]\n  f(a[1], 漢字) end\n\nSearch up: alp\n");
    assertThat(IntStream.range(0, 10).filter(x -> frame.row(0).style(x).has(Style.REVERSE)))
        .containsExactly(0, 1, 2);
  }

  @Test
  void searchReachesTheOldestOfFiftyThousandLinesAfterAReflow() {
    terminal.feed("the needle is here\r\n");
    IntStream.range(0, 50_000).forEach(i -> terminal.feed("hay " + i + "\r\n"));
    terminal.resize(9, 4);
    open("", true);
    assertThat(press("? n e e d l e Enter D").text()).isEqualTo("needle is here");
  }

  @Test
  void promptsAreJumpedToAndTheLastOutputIsCopied() {
    String prompt = "\033]133;A\007$ ";
    String run = "\r\n\033]133;C\007";
    open(prompt + "one" + run + "1\r\n" + prompt + "two" + run + "2a\r\n2b" + prompt, false);
    assertThat(press("Y").text()).isEqualTo("2a\n2b");
    press("[");
    assertThat(mode.variable("copy_cursor_line")).isEqualTo("$ two");
    assertThat(press("O M-w").text()).isEqualTo("1\n");
  }

  @Test
  void outputDoesNotMoveTheViewUntilARefresh() {
    open(TEXT, true);
    press("g");
    String before = drawn().text();
    terminal.feed("\r\nmore".repeat(100) + "\033[3J");
    assertThat(drawn().text()).isEqualTo(before);
    press("r");
    assertThat(drawn().text()).startsWith("more");
  }

  @Test
  void aResizeKeepsTheCursorOnItsLine() {
    open(TEXT, true);
    press("k");
    terminal.resize(7, 3);
    assertThat(press("V Enter").text()).isEqualTo("last beta\n");
  }

  @Test
  void theMouseSelectsCellsWordsAndLines() {
    open(TEXT, false);
    mouse(Kind.PRESS, 5, 2, 1);
    assertThat(mouse(Kind.RELEASE, 5, 2, 1)).isEqualTo(Outcome.NOTHING);
    mouse(Kind.PRESS, 3, 2, 1);
    mouse(Kind.DRAG, 13, 1, 1);
    assertThat(mouse(Kind.RELEASE, 13, 1, 1).text()).isEqualTo("round\nlast");
    mouse(Kind.PRESS, 1, 1, 2);
    assertThat(mouse(Kind.RELEASE, 1, 1, 2).text()).isEqualTo("enough");
    mouse(Kind.PRESS, 1, 1, 3);
    assertThat(mouse(Kind.RELEASE, 1, 1, 3).text()).startsWith("this").endsWith("round");
  }

  @Test
  void theWheelLeavesAtTheBottom() {
    open("line\r\n".repeat(20), false);
    mouse(Kind.WHEEL_UP, 0, 0, 0);
    mouse(Kind.WHEEL_UP, 0, 0, 0);
    assertThat(mouse(Kind.WHEEL_DOWN, 0, 0, 0).closed()).isFalse();
    assertThat(mouse(Kind.WHEEL_DOWN, 0, 0, 0).closed()).isTrue();
  }

  @Test
  void aCommandsNameSaysWhereItsTextGoes() {
    open(TEXT, false);
    press("C-p C-a C-Space M-f");
    assertThat(mode.run("copy-pipe-no-clear", List.of("-C", "wc -c"), 1))
        .contains(new Outcome("last", Outcome.Buffer.NEW, false, "wc -c", false));
    assertThat(mode.run("append-selection-and-cancel", List.of(), 1))
        .contains(new Outcome("last", Outcome.Buffer.APPEND_TO_NEWEST, true, null, true));
    assertThat(mode.run("no-such-command", List.of(), 1)).isEmpty();
  }

  @Test
  void noKeysClicksOrSizesTakeTheCursorOutOfThePane() {
    Random random = new Random(1);
    for (boolean vi : new boolean[] {true, false}) {
      open(TEXT + "👩‍🚒e\u0301 ", vi);
      List<String> keys =
          Stream.concat(
                  CopyKeys.of(mode.keyTable()).stream().map(CopyKeys.Binding::key),
                  Stream.of("Enter"))
              .toList();
      for (int step = 0; step < 10_000; step++) {
        switch (random.nextInt(20)) {
          case 0 -> terminal.resize(1 + random.nextInt(25), 1 + random.nextInt(6));
          case 1, 2 ->
              mouse(
                  Kind.values()[random.nextInt(6)],
                  random.nextInt(-3, 30),
                  random.nextInt(-3, 9),
                  random.nextInt(4));
          default -> press(keys.get(random.nextInt(keys.size())));
        }
        assertThat(drawn().cursorVisible()).as("step %d", step).isTrue();
      }
    }
  }
}
