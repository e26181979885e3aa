package dev.gatemux.tui.dialog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.tui.widget.Line;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextAreaTest {
  private static String after(String text, String... keys) {
    TextArea area = new TextArea(text, List.of("<a>", "<b>"), 20);
    List.of(keys).forEach(area::key);
    return area.text();
  }

  @Test
  void linesAreSplitAndJoined() {
    assertThat(after("ab", "Left", "C-j", "x")).isEqualTo("a\nxb");
    assertThat(after("a\nb", "Home", "BSpace", "x")).isEqualTo("axb");
    assertThat(after("a\nb", "Up", "DC")).isEqualTo("ab");
    assertThat(after("😀\nb", "Up", "x")).isEqualTo("x😀\nb");
  }

  @Test
  void blanksAreTypedOverInTurn() {
    assertThat(after("<b> <a>\n<a>", "1", "Tab", "BSpace", "Tab", "3")).isEqualTo("1 \n3");
    assertThat(after("x <a>", "Home", "y")).isEqualTo("yx <a>");
  }

  @Test
  void aPasteKeepsItsLinesAndTheLimit() {
    TextArea area = new TextArea("", List.of(), 8);
    area.insert("abcd\r\ne");
    area.insert("too much");
    TextArea.Rows rows = area.rows(new Line(), 3);
    assertThat(rows.lines()).map(Line::text).containsExactly("abc", "d ", "e ");
    assertThat(rows.cursor()).isEqualTo(2);
  }
}
