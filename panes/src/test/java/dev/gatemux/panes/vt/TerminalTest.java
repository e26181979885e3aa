package dev.gatemux.panes.vt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerminalTest implements Terminal.Listener {
  private final List<String> heard = new ArrayList<>();
  private final Terminal terminal = new Terminal(10, 4, 100, this);

  @Override
  public void reply(byte[] bytes) {
    heard.add(new String(bytes, UTF_8).replace('\033', '␛'));
  }

  @Override
  public void bell() {
    heard.add("bell");
  }

  @Override
  public void titleChanged(String title) {
    heard.add("title " + title);
  }

  @Override
  public void folderChanged(String host, String path) {
    heard.add(host + ":" + path);
  }

  @Override
  public void clipboard(String text) {
    heard.add("copy " + text);
  }

  private void feed(String output) {
    terminal.feed(output.replace('␛', '\033'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          ␛[c => ␛[?62;22c
          ␛[2;3H␛[6n => ␛[2;3R
          ␛[2;4r␛[?6h␛[6n => ␛[1;1R
          0123456789␛[6n => ␛[1;10R
          ␛[18t => ␛[8;4;10t
          ␛[?2004h␛[?2004$p => ␛[?2004;1$y
          ␛[?2026$p => ␛[?2026;2$y
          ␛[1;4:3;38;2;1;2;3m␛P$qm␛\\ => ␛P1$r0;1;4:3;38;2;1;2;3m␛\\
          ␛P$q;echo hi␛\\ => ␛P0$r␛\\
          ␛P+q6563686f␛\\ => ␛P0+r␛\\
          ␛]2;echo hi␛\\␛[21t␛[20t => title echo hi
          ␛]52;c;aGk=␛\\␛]52;c;?␛\\␛]52;c;***␛\\ => copy hi
          ␛]7;file://box/a%20b+c␛\\␛]7;file:///%zz␛\\ => box:/a b+c
          ␛[?5h␛[?5l => bell
          """)
  void listenerHearsExactlyThis(String output, String expected) {
    feed(output);
    assertThat(heard).containsExactly(expected);
  }

  @Test
  void coloursAreReportedOnlyOnceTheyAreKnown() {
    feed("␛]11;?\007");
    terminal.defaultColours(Colour.rgb(0), Colour.rgb(0xff8001));
    feed("␛]11;?\007");
    assertThat(heard).containsExactly("␛]11;rgb:ffff/8080/0101\007");
  }

  @Test
  void titlesAreCleanShortAndRestorable() {
    feed("␛]0;sh\u009bell\007␛[22;0;0t␛]2;" + "x".repeat(5000) + "\007");
    assertThat(terminal.title()).hasSize(Announcements.MAX_TITLE);
    feed("␛[23;0;0t");
    assertThat(terminal.title()).isEqualTo("shell");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          ␛[1;31ma␛[22mb => ␛[1m␛[31ma␛[0m␛[31mb␛[39m
          ␛[38;5;1;104ma => ␛[38;5;1m␛[104ma␛[39m␛[49m
          ␛[38:2::1:2:3;48:2:4:5:6ma => ␛[38;2;1;2;3m␛[48;2;4;5;6ma␛[39m␛[49m
          ␛[2;4:3;58:5:9ma␛[4mb => ␛[2;4:3m␛[58;5;9ma␛[0;2;4m␛[58;5;9mb␛[0m
          ␛[38;5m␛[38;2;1m␛[>4;2ma => a
          ␛]4;1;rgb:ff/00/80␛\\␛[31ma␛]104␛\\␛[31mb => ␛[38;2;255;0;128ma␛[31mb␛[39m
          ␛]8;id=1;http://a.test/;b␛\\a␛]8;;␛\\b => ␛]8;;http://a.test/;b␛\\a␛]8;;␛\\b
          """)
  void stylesReachTheCapture(String output, String expected) {
    feed(output);
    assertThat(Capture.text(terminal, 0, 0, Set.of(Capture.Option.ESCAPES)))
        .isEqualTo(expected.replace('␛', '\033') + "\n");
  }

  @Test
  void captureJoinsWrappedRowsAndKeepsTheirSpaces() {
    feed("012345678 ab \r\nc");
    assertThat(Capture.text(terminal, 0, 2, Set.of())).isEqualTo("012345678\nab\nc\n");
    assertThat(Capture.text(terminal, 0, 2, Set.of(Capture.Option.JOIN)))
        .isEqualTo("012345678 ab \nc\n");
  }

  @ParameterizedTest
  @CsvSource({"␛[4H␛D,3", "␛M,0", "␛[S,3", "␛[T,0", "␛[L,0", "␛[M,3", "␛[2J,1", "␛[K,0", "␛[P,0"})
  void newBlanksTakeTheCurrentBackgroundAlone(String edit, int row) {
    feed("␛[1;7;31;44m" + edit);
    assertThat(terminal.row(row).style(9)).isEqualTo(Style.PLAIN.withBackground(Colour.basic(4)));
  }

  @Test
  void sideMarginsConfineScrollingAndWrapping() {
    feed("aaaaaa\r\nbbbbbb\r\ncccccc␛[?69h␛[3;4s␛[1;3H␛[M␛[3;3Hxyz");
    assertThat(Capture.screen(terminal)).isEqualTo("aabbaa\nbbccbb\nccxycc\n  z\n");
  }

  @Test
  void noEditLeavesHalfOfAWideGlyph() {
    feed("漢字漢␛[1;2Hx␛[1;5H␛[P\r\n12345678漢␛[2;1H␛[@");
    assertThat(Capture.screen(terminal)).isEqualTo(" x字\n 12345678\n\n\n");
  }

  @Test
  void brokenUtf8ShowsAsReplacementsAndSparesItsNeighbours() {
    byte[] bytes = {
      'a', (byte) 0xe6, (byte) 0xbc, 'b', (byte) 0xff, (byte) 0xed, (byte) 0xa0, (byte) 0x80, 'c'
    };
    terminal.feed(bytes, 0, bytes.length);
    assertThat(terminal.row(0).text()).isEqualTo("a\ufffdb\ufffd\ufffdc");
  }

  @Test
  void anEndlessStringIsDroppedAndTextGoesOnAfterIt() {
    feed("␛]2;" + "x".repeat(Parser.MAX_STRING + 1) + "\007ok");
    assertThat(heard).isEmpty();
    assertThat(terminal.row(0).text()).isEqualTo("ok");
  }

  @Test
  void hugeParametersAreCutToTheScreen() {
    feed("␛[99999999999999999999;99999999999999999999Hx␛[" + "1;".repeat(10_000) + "H");
    assertThat(Capture.screen(terminal)).isEqualTo("\n\n\n         x\n");
  }

  @Test
  void marksAndLinksCannotGrowMemoryWithoutBound() {
    feed("e" + "\u0301".repeat(100_000));
    assertThat(terminal.row(0).glyph(0)).hasSize(Glyphs.MAX_CLUSTER);
    for (int i = 0; i < 5000; i++) {
      feed("␛]8;;" + i + "x".repeat(2000) + "\007a");
    }
    assertThat(terminal.historyBytes()).isLessThan(2_000_000);
  }

  @Test
  void junkNeverThrowsAndResetRecovers() {
    String[] pieces =
        "␛ ␛[ ␛[ ␛[? ␛] ␛P ; ; : 0 1 2 3 5 9 99999 69h 6h 7l 7h 4h 1049h 1049l 47h ␛[2;5s ␛[2;3r ␛]133;A\007 ␛7 ␛8 ␛#8 \r \n \b \t \007 漢 \u0301 ⚠ \ufe0f \u200d 🇩 👍 ␛[48;2;1;1;1m"
            .split(" ");
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      for (int step = 0; step < 2000; step++) {
        switch (random.nextInt(40)) {
          case 0 -> terminal.resize(1 + random.nextInt(12), 1 + random.nextInt(6));
          case 1, 2 -> terminal.feed(new byte[] {(byte) random.nextInt()}, 0, 1);
          case 3, 4, 5, 6, 7, 8, 9 ->
              feed("␛[" + random.nextInt(9) + (char) ('@' + random.nextInt(62)));
          case 10, 11, 12 ->
              feed(
                  "␛[?"
                      + List.of("69h", "6h", "6l", "7l", "7h", "1049h", "1049l")
                          .get(random.nextInt(7)));
          default -> feed(pieces[random.nextInt(pieces.length)]);
        }
      }
      assertThat(Capture.text(terminal, -100, 100, Set.of(Capture.Option.JOIN)))
          .doesNotContain("\033");
      terminal.resize(10, 4);
      feed("␛cfine");
      assertThat(Capture.screen(terminal)).as("seed %d", seed).isEqualTo("fine\n\n\n\n");
      assertThat(terminal.row(0).style(0)).isEqualTo(Style.PLAIN);
    }
  }
}
