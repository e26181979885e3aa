package dev.gatemux.panes.vt;

import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.text.UnicodeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GlyphsTest {
  @Test
  void theTableIsWhatIcuSays() {
    assertThat(
            IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
                .filter(each -> Glyphs.properties(each) != GlyphRangesWriter.properties(each)))
        .isEmpty();
  }

  @Test
  void everyRecommendedEmojiIsOneGlyphOfTwoCells() {
    UnicodeSet emoji = new UnicodeSet("[:RGI_Emoji:]");
    assertThat(emoji.size()).isGreaterThan(3000);
    for (String each : emoji) {
      Terminal terminal = new Terminal(10, 1, 0);
      terminal.feed("[" + each + "]");
      assertThat(terminal.row(0).glyph(1)).isEqualTo(each);
      assertThat(terminal.cursorX()).as(each).isEqualTo(4);
      assertThat(Glyphs.width(each)).as(each).isEqualTo(2);
    }
  }

  @Test
  void clustersEndWhereIcuEndsThem() {
    String text = "e\u0301\u0323x🇩🇪🇯🇵🇫 \u1112\u1161\u11ab👩‍🚒👍🏽a\u200d🚒ก\u0e49漢";
    BreakIterator icu = BreakIterator.getCharacterInstance();
    icu.setText(text);
    for (int at = 0; at < text.length(); at = icu.following(at)) {
      assertThat(Glyphs.clusterEnd(text, at)).isEqualTo(icu.following(at));
    }
  }

  @Test
  void croppingNeverCutsAGlyph() {
    assertThat(Glyphs.crop("a漢b", 2)).isEqualTo("a");
    assertThat(Glyphs.crop("e\u0301👩‍🚒b", 3)).isEqualTo("e\u0301👩‍🚒");
  }

  @Test
  void aMarkFindsItsLetterInTheLastColumnWithoutAutowrap() {
    Terminal terminal = new Terminal(3, 1, 0);
    terminal.feed("\033[?7labe\u0301");
    assertThat(terminal.row(0).glyph(2)).isEqualTo("e\u0301");
  }

  @Test
  void aGlyphThatGrowsInTheLastColumnMovesToTheNextRow() {
    Terminal terminal = new Terminal(4, 2, 0);
    terminal.feed("abc⚠️x");
    assertThat(Capture.screen(terminal)).isEqualTo("abc\n⚠️x\n");
  }
}
