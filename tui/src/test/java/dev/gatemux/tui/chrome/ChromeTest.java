package dev.gatemux.tui.chrome;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Tint;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.vt.Colour;
import dev.gatemux.panes.vt.Glyphs;
import dev.gatemux.panes.vt.Style;
import dev.gatemux.tui.frame.Display;
import dev.gatemux.tui.widget.Drawn;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Theme;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChromeTest {
  private static final Floor PROD = new Floor("PROD", Tint.RED, Profile.PRODUCTION, null);

  @Test
  void bordersJoinAndARingIsHeavyAndTinted() {
    Area screen = new Area(0, 0, 9, 5);
    List<Borders.Outline> outlines =
        List.of(
            new Borders.Outline(new Area(1, 1, 3, 1), true, null),
            new Borders.Outline(new Area(1, 3, 3, 1), false, null),
            new Borders.Outline(new Area(5, 1, 3, 3), false, Hue.of(Tint.RED)));
    Drawn drawn = Drawn.of(screen, List.of(Borders.draw(Drawn.THEME, screen, outlines)));
    assertThat(drawn.text())
        .isEqualTo(
            """
            ╭───┳━━━┓
            │   ┃   ┃
            ├───┫   ┃
            │   ┃   ┃
            ╰───┻━━━┛
            """);
    assertThat(drawn.styleOf("┫").foreground()).isEqualTo(Colour.rgb(Tint.RED.rgb()));
  }

  @Test
  void aTitleNamesTheLabelTheHostAndTheHold() {
    assertThat(title(PROD, 100))
        .contains("🔒 PROD", "prod-1", "watched", "raised to Production until the session ends");
    assertThat(title(PROD, 38)).contains("PROD", "prod-1", "watched", "until the session ends");
    assertThat(title(new Floor("PROD", Tint.RED, Profile.WORK, "C-b H"), 78))
        .contains("PROD?", "C-b H clears");
  }

  @Test
  void aTitleStaysOverItsPane() {
    for (int cols = 1; cols < 90; cols++) {
      assertThat(title(PROD, cols).lines().mapToInt(Glyphs::width).max().orElseThrow())
          .isLessThanOrEqualTo(cols + 1);
    }
  }

  @Test
  void theStripKeepsWarningsAndTheCurrentWindowWhenCrowded() {
    assertThat(strip(Drawn.THEME, 200).text())
        .contains("main", "17:shell", "2 waiting", "destructive", "PROD", "DRY RUN")
        .contains("Work ›", "Production", "C-b ? help");
    assertThat(strip(Drawn.THEME, 80).text())
        .contains("17:", "waiting", "destructive", "PROD", "DRY RUN", "Production");
    assertThat(strip(Drawn.THEME, 24).text()).contains("PROD", "DRY RUN");
    assertThat(strip(Drawn.THEME, 1).text()).hasSizeLessThanOrEqualTo(2);
  }

  @Test
  void aBadgeIsAWordInItsColourAndALabelIsWhiteOnItsTint() {
    int white = Colour.indexed(231);
    assertThat(
            Stream.of(Tier.values())
                .map(tier -> strip(Drawn.THEME, 200, tier).styleOf(tier.word())))
        .extracting(Style::foreground, Style::background)
        .containsExactly(
            tuple(Hue.GREEN.text(), Colour.DEFAULT),
            tuple(Hue.ORANGE.text(), Colour.DEFAULT),
            tuple(Hue.RED.text(), Colour.DEFAULT),
            tuple(white, Hue.RED.fill()));
    assertThat(strip(Drawn.THEME, 200).styleOf("PROD"))
        .extracting(Style::foreground, Style::background)
        .containsExactly(white, Colour.rgb(Tint.RED.rgb()));
  }

  @Test
  void pillsStandOutWithoutColourOrUnicode() {
    Drawn drawn =
        strip(new Theme(new Display(Display.Colours.NONE, false, false, true, true)), 120);
    assertThat(drawn.styleOf("DRY RUN").has(Style.REVERSE)).isTrue();
    assertThat(drawn.styleOf("## PROD").has(Style.REVERSE)).isTrue();
  }

  @Test
  void aLongNoticeWrapsAndSaysWhenItIsCut() {
    Area screen = new Area(0, 0, 30, 10);
    String text = "one two three four five six seven eight";
    assertThat(Drawn.of(screen, List.of(Notice.draw(Drawn.THEME, screen, text))).text())
        .contains(text.split(" "));
    assertThat(Drawn.of(screen, List.of(Notice.draw(Drawn.THEME, screen, text.repeat(9)))).text())
        .contains("…");
  }

  private static String title(Floor floor, int cols) {
    Title title = new Title(1, "ssh", "watched", "prod-1", floor, List.of("zoomed"), true);
    return Drawn.of(new Area(0, 0, 120, 7), title.draw(Drawn.THEME, new Area(1, 1, cols, 5), true))
        .text();
  }

  private static Drawn strip(Theme theme, int cols) {
    return strip(theme, cols, Tier.DESTRUCTIVE);
  }

  private static Drawn strip(Theme theme, int cols, Tier tier) {
    List<Strip.Tab> tabs =
        IntStream.range(0, 30)
            .mapToObj(n -> new Strip.Tab(n, "shell", "", n == 17, Strip.Alert.NONE, null))
            .toList();
    var safety =
        new Strip.Safety(Profile.WORK, Profile.PRODUCTION, true, List.of(PROD), tier, 2, false);
    Strip strip =
        new Strip(
            "main",
            tabs,
            safety,
            new Strip.Keys("C-b ?", "C-b a", null, false),
            new Strip.Extras(0, null, new Strip.Agents(List.of(), 0)));
    Area row = new Area(0, 0, cols, 1);
    return Drawn.of(row, List.of(strip.draw(theme, row, _ -> {})));
  }
}
