package dev.gatemux.tui.widget;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LineTest {
  @Test
  void showsControlAndBidiCharactersAsText() {
    assertThat(new Line().add("a\033[2J\u202Eb\t").text()).isEqualTo("a^[[2J<U+202E>b^I");
  }

  @Test
  void breaksAfterSpaces() {
    assertThat(new Line().add("one two three").wrapped(9))
        .map(Line::text)
        .containsExactly("one two ", "three");
  }

  @Test
  void marksWhatItCuts() {
    assertThat(new Line().add("日本").add("語です").clipped(6).text()).isEqualTo("日本…");
  }

  @Test
  void wrappingLosesNothingAndOverflowsNothing() {
    List<String> bits = List.of("a", "word ", " ", "日本", "e\u0301", "✅", "☺\uFE0F", "\033", "");
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      Line line = new Line();
      for (int run = random.nextInt(30); run > 0; run--) {
        line.add(bits.get(random.nextInt(bits.size())).repeat(random.nextInt(4)), Ink.STRONG);
      }
      int cols = 2 + random.nextInt(20);
      List<Line> rows = line.wrapped(cols);
      assertThat(rows.stream().map(Line::text).collect(Collectors.joining()))
          .isEqualTo(line.text());
      assertThat(rows).allMatch(row -> row.width() <= cols);
      assertThat(line.clipped(cols).width()).isLessThanOrEqualTo(cols);
    }
  }
}
