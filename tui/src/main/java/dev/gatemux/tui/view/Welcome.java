package dev.gatemux.tui.view;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.vt.Terminal;
import dev.gatemux.tui.chrome.Greeting;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import org.jspecify.annotations.Nullable;

/**
 * Places the first start's greeting. It lies only on rows that the focused pane has not reached,
 * and otherwise shrinks to one row on the border, so it covers and moves nothing.
 */
final class Welcome {
  private final Views views;
  private final View view;
  private final Theme theme;
  private @Nullable Drawn drawn;

  private record Drawn(Greeting greeting, Area pane, Surface whole, Surface brief) {}

  Welcome(Views views, View view, Theme theme) {
    this.views = views;
    this.view = view;
    this.theme = theme;
  }

  /** Null where there is neither room nor a border. */
  @Nullable Surface cells() {
    Area pane = view.viewport().visible(view.active());
    if (pane.cols() == 0 || views.verbs().copyMode(view.active()) != null) {
      return null;
    }
    Greeting greeting = greeting();
    if (drawn == null || !drawn.greeting().equals(greeting) || !drawn.pane().equals(pane)) {
      drawn =
          new Drawn(greeting, pane, greeting.draw(theme, pane), greeting.drawBrief(theme, pane));
    }
    if (unusedFrom(drawn.whole().area().y() - view.viewport().of(view.active()).y())) {
      return drawn.whole();
    }
    return pane.bottom() == view.viewport().stage().bottom() - 1 ? drawn.brief() : null;
  }

  private Greeting greeting() {
    KeyNames keys = new KeyNames(views.verbs(), view);
    return new Greeting(
        Chrome.effectiveProfile(views, view),
        views.gate().controls().dryRun(),
        keys.prefix(),
        keys.orVerb("list-keys"),
        keys.orVerb("choose-profile"),
        keys.orVerb("detach-client"));
  }

  private boolean unusedFrom(int top) {
    Terminal terminal = view.active().pane().terminal();
    boolean unused = !terminal.alternateScreen() && terminal.cursorY() < top - 1;
    for (int y = top; unused && y < terminal.rows(); y++) {
      unused = terminal.row(y).textEnd() == 0;
    }
    return unused;
  }
}
