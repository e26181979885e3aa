package dev.gatemux.tui.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.vt.Modes;
import dev.gatemux.panes.vt.Terminal;
import dev.gatemux.tui.input.InputEvent.KeyPress;
import dev.gatemux.tui.input.InputEvent.Mouse;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyEncoderTest {
  private static Modes after(String output) {
    Terminal terminal = new Terminal(1, 1, 0);
    terminal.feed(output.replace('␛', '\033'));
    return terminal.modes();
  }

  private static String shown(byte[] bytes) {
    return new String(bytes, UTF_8).replace('\033', '␛').replace('\r', '␍');
  }

  @ParameterizedTest
  @CsvSource({
    "Up,'',␛[A",
    "Up,␛[?1h,␛OA",
    "C-Up,␛[?1h,␛[1;5A",
    "BTab,␛[?1h,␛[Z",
    "F2,'',␛OQ",
    "S-F5,'',␛[15;2~",
    "KP5,'',5",
    "KP5,␛=,␛Ou",
    "KPEnter,'',␍",
    "M-é,'',␛é",
    "S-Enter,'',␍",
    "S-Enter,␛[>4;1m,␛[27;2;13~",
    "M-x,␛[>4;1m,␛x",
    "C-c,␛[>4;2m,␛[27;5;99~",
    "S-Enter,␛[>4;2m␛[>4m,␍"
  })
  void keysFollowThePanesModes(String name, String asked, String expected) {
    assertThat(shown(KeyEncoder.key(Key.parse(name).orElseThrow(), after(asked))))
        .isEqualTo(expected);
  }

  @Test
  void everyAsciiByteGoesThroughAsItCame() {
    for (int code = 0; code < 128; code++) {
      assertThat(KeyEncoder.key(Key.of(code), new Modes())).containsExactly(code);
    }
  }

  @Test
  void everyNamedKeySurvivesItsNameAndItsSequence() {
    for (NamedKey named : NamedKey.ALL) {
      for (int modifiers = 0; modifiers < (named.number == 0 ? 1 : 8); modifiers++) {
        Key key = new Key(named.code(), modifiers);
        byte[] bytes = KeyEncoder.key(key, after("␛="));
        List<InputEvent> events = new ArrayList<>();
        new InputDecoder(events::add).feed(bytes, 0, bytes.length);
        assertThat(events).containsExactly(new KeyPress(key));
        assertThat(Key.parse(key.toString())).contains(key);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "^B,C-b",
    "c-M,Enter",
    "C-[,Escape",
    "M-C-pgup,C-M-PPage",
    "S-Tab,BTab",
    "M--,M--",
    "^,^"
  })
  void namesHaveOneSpelling(String written, String printed) {
    assertThat(Key.parse(written).orElseThrow()).hasToString(printed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ls", "C-", "X-a", "F13", "C-Foo"})
  void otherWordsAreNotKeys(String word) {
    assertThat(Key.parse(word)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "PRESS,1,'',''",
    "PRESS,3,␛[?1000;1006h,␛[<2;2;3M",
    "RELEASE,1,␛[?1000;1006h,␛[<0;2;3m",
    "RELEASE,1,␛[?1000h,␛[M#\"#",
    "RELEASE,1,␛[?9h,''",
    "DRAG,1,␛[?1000;1006h,''",
    "DRAG,1,␛[?1002;1006h,␛[<32;2;3M",
    "MOVE,0,␛[?1003;1006h,␛[<35;2;3M",
    "WHEEL_DOWN,0,␛[?1000;1006h,␛[<65;2;3M"
  })
  void aProgramGetsTheMouseEventsItAskedFor(
      Mouse.Kind kind, int button, String asked, String sent) {
    assertThat(shown(KeyEncoder.mouse(new Mouse(kind, button, 1, 2, 0), after(asked))))
        .isEqualTo(sent);
  }

  @Test
  void focusIsReportedOnlyOnRequest() {
    assertThat(KeyEncoder.focus(true, new Modes())).isEmpty();
    assertThat(shown(KeyEncoder.focus(false, after("␛[?1004h")))).isEqualTo("␛[O");
  }
}
