package dev.gatemux.tui.dialog;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import java.util.function.Consumer;

/** tmux's {@code kill-pane 1? (y/n)}: it follows the person's own key, so it takes keys at once. */
public final class YesNo extends Dialog {
  private static final int INDENT = 2;

  private final String question;
  private final Consumer<Boolean> done;

  public YesNo(String question, Consumer<Boolean> done) {
    this.question = question;
    this.done = done;
  }

  @Override
  Surface draw(Theme theme, Place place) {
    Area screen = place.screen();
    Line line = Labels.pill(question.strip(), Hue.ORANGE).add("  ");
    line.add(Guarded.button("y", "yes", () -> answer(true))).add("   ");
    line.add(Guarded.button("n", "no", this::cancel));
    Line shown = line.add(" ").clipped(screen.cols());
    int indent = Math.min(INDENT, screen.cols() - shown.width());
    return Surface.of(theme, screen.x() + indent, screen.bottom() - 1, shown);
  }

  @Override
  void onKey(String key) {
    answer(key.equalsIgnoreCase("y"));
  }

  @Override
  public void cancel() {
    answer(false);
  }

  private void answer(boolean yes) {
    close();
    done.accept(yes);
  }
}
