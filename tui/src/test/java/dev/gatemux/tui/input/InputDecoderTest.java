package dev.gatemux.tui.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.vt.Colour;
import dev.gatemux.tui.input.InputEvent.Focus;
import dev.gatemux.tui.input.InputEvent.KeyPress;
import dev.gatemux.tui.input.InputEvent.Mouse;
import dev.gatemux.tui.input.InputEvent.Paste;
import dev.gatemux.tui.input.InputEvent.Reply;
import dev.gatemux.tui.input.InputEvent.Unknown;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputDecoderTest {
  private final List<InputEvent> events = new ArrayList<>();
  private final InputDecoder decoder = new InputDecoder(events::add);

  private void feed(String text) {
    feed(text.replace('␛', '\033').getBytes(UTF_8), Integer.MAX_VALUE);
  }

  private void feed(byte[] bytes, int step) {
    for (int at = 0; at < bytes.length; at += Math.min(step, bytes.length)) {
      decoder.feed(bytes, at, Math.min(step, bytes.length - at));
    }
  }

  private String heard() {
    String heard = events.stream().map(InputDecoderTest::describe).collect(Collectors.joining(" "));
    events.clear();
    return heard.replace('\033', '␛');
  }

  private static String describe(InputEvent event) {
    return switch (event) {
      case KeyPress(Key key) -> key.toString();
      case Paste(byte[] text) -> "paste:" + new String(text, UTF_8);
      case Mouse(var kind, int button, int x, int y, int modifiers) ->
          kind + ":" + button + "@" + x + "," + y + "+" + modifiers;
      case Focus(boolean gained) -> gained ? "in" : "out";
      case Reply _ -> "reply";
      case Unknown(byte[] bytes) -> "?" + new String(bytes, ISO_8859_1);
    };
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          aé漢👍 => a é 漢 👍
          ␛[A␛OB␛[1;5C␛[1;3D␛␛[A => Up Down C-Right M-Left M-Up
          ␛[H␛[1~␛[4~␛[3;2~␛[5~␛[Z => Home Home End S-DC PPage BTab
          ␛OP␛[11~␛[1;2R␛[24;6~␛OM␛Oq => F1 F1 S-F3 C-S-F12 KPEnter KP1
          ␛[13;2u␛[27;2;13~␛[27;5;109~␛[98;5u␛[27;2;65~ => S-Enter S-Enter Enter C-b A
          ␛x␛é␛]x␛Px => M-x M-é M-] x M-P x
          ␛[<0;3;4M␛[<32;300;5M␛[<16;1;1m => PRESS:1@2,3+0 DRAG:1@299,4+0 RELEASE:1@0,0+4
          ␛[<65;1;1M␛[<35;1;1M␛[M !" => WHEEL_DOWN:0@0,0+0 MOVE:0@0,0+0 PRESS:1@0,1+0
          ␛[I␛[O => in out
          a␛[?62;22cb␛]11;rgb:00/00/00␛\\c␛P>|name 1␛\\␛[12;40R␛[?2026;2$y => a reply b reply c reply reply reply
          ␛[200~a␛[Ab␛[201~c => paste:a␛[Ab c
          ␛␛[200~a␛[201~␛[200~␛[201~ => Escape paste:a paste:
          ␛[99~␛[1;9A => ?␛[99~ ?␛[1;9A
          """)
  void decodesWholeAndByteByByte(String input, String expected) {
    for (int step : new int[] {Integer.MAX_VALUE, 1}) {
      feed(input.replace('␛', '\033').getBytes(UTF_8), step);
      assertThat(heard()).isEqualTo(expected);
      assertThat(decoder.waitMillis()).isEqualTo(-1);
    }
  }

  @Test
  void controlCharactersHaveTmuxsNames() {
    feed("\002\0\r\n\t\b\177\037 ␛\r");
    assertThat(heard()).isEqualTo("C-b C-Space Enter C-j Tab C-h BSpace C-_ Space M-Enter");
  }

  @Test
  void onlyALoneEscapeIsGivenUpOnQuickly() {
    feed("␛");
    assertThat(decoder.waitMillis()).isEqualTo(10);
    decoder.timeOut();
    assertThat(heard()).isEqualTo("Escape");
    feed("␛[");
    assertThat(decoder.waitMillis()).isGreaterThan(100);
    decoder.timeOut();
    assertThat(heard()).isEqualTo("M-[");
  }

  @Test
  void anAnswerToTheStatusQueryIsNotTypedWhereverItIsCut() {
    feed("␛");
    decoder.timeOut();
    feed("[0na");
    feed("\033[0nb".getBytes(UTF_8), 1);
    assertThat(heard()).isEqualTo("Escape reply a reply b");
  }

  @Test
  void readsTheLinuxConsolesFunctionKeys() {
    feed("\033[[A\033[[Ex".getBytes(UTF_8), 1);
    assertThat(heard()).isEqualTo("F1 F5 x");
  }

  @Test
  void aLateOrBrokenAnswerIsNeverTyped() {
    feed("␛");
    decoder.timeOut();
    feed("]11;rgb:ffff/");
    assertThat(decoder.waitMillis()).isGreaterThan(1000);
    feed("8080/0000\007");
    assertThat(((Reply) events.getLast()).background()).isEqualTo(Colour.rgb(0xff8000));
    feed("␛[?62;");
    decoder.timeOut();
    assertThat(heard()).isEqualTo("Escape reply reply");
  }

  @Test
  void anEndMarkerInsideAPasteDoesNotTurnTheRestIntoKeys() {
    feed("␛[200~a␛[201~b\r␛[201~");
    assertThat(heard()).isEqualTo("paste:a␛[201~b\r");
  }

  @Test
  void aPasteThatNeverEndsGivesTheKeyboardBack() {
    feed("␛[200~abc");
    decoder.timeOut();
    feed("d");
    assertThat(heard()).isEqualTo("paste:abc d");
  }

  @ParameterizedTest
  @CsvSource({"10,1", "40,2"})
  void aHugePasteArrivesInOrder(int megabytes, int pieces) {
    byte[] text = new byte[megabytes << 20];
    new Random(1).nextBytes(text);
    feed("␛[200~");
    feed(text, 4093);
    feed("␛[201~");
    ByteArrayOutputStream received = new ByteArrayOutputStream();
    events.forEach(event -> received.writeBytes(((Paste) event).text()));
    assertThat(events.size()).isEqualTo(pieces);
    assertThat(Arrays.mismatch(received.toByteArray(), text)).isEqualTo(-1);
  }

  @Test
  void bytesThatAreNotUtf8PassUnchanged() {
    feed("\u00e9a\u00ff".getBytes(ISO_8859_1), 1);
    assertThat(heard()).isEqualTo("?\u00e9 a ?\u00ff");
  }

  @Test
  void junkNeverThrowsOrSticks() {
    Random random = new Random(1);
    byte[] alphabet = "\033\033\033[[O]P<?;:0129~uMm\007\\\0é👍".getBytes(UTF_8);
    for (int round = 0; round < 20_000; round++) {
      byte[] junk = new byte[1 + random.nextInt(12)];
      for (int i = 0; i < junk.length; i++) {
        junk[i] = alphabet[random.nextInt(alphabet.length)];
      }
      feed(junk, 1 + random.nextInt(4));
      decoder.timeOut();
      heard();
      feed("z");
      assertThat(heard()).isEqualTo("z");
    }
  }
}
