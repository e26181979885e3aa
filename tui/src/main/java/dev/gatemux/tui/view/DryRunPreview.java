package dev.gatemux.tui.view;

import dev.gatemux.gate.policy.Decision;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.tui.dialog.Dialog;
import dev.gatemux.tui.dialog.DryRunCard;
import org.jspecify.annotations.Nullable;

/** Previews the line that Dry Run has just kept back in the focused pane, until its next key. */
final class DryRunPreview {
  private final Views views;
  private final View view;
  private @Nullable Decision shown;
  private @Nullable Survey survey;
  private @Nullable Dialog card;

  DryRunPreview(Views views, View view) {
    this.views = views;
    this.view = view;
  }

  /** Null unless there is such a line, and it has something to list on this machine. */
  @Nullable Dialog card() {
    Pane pane = view.active().pane();
    Decision line = views.gate().controls().dryRun() ? pane.keptBack().orElse(null) : null;
    if (line == null) {
      close();
    } else if (!line.equals(shown)) {
      close();
      shown = line;
      survey = new Survey(views.loop(), view, pane, line);
      String moreKey = new KeyNames(views.verbs(), view).orVerb("show-risk");
      Dialog made = new DryRunCard(line, survey, moreKey);
      survey.fill(made);
      card = survey.radius() == null ? null : made;
    }
    return card;
  }

  /** The taller part of the pane above or below the cursor, so that the prompt stays in sight. */
  Dialog.Place place() {
    Area pane = view.viewport().visible(view.active());
    int above = Math.min(view.active().pane().terminal().cursorY(), pane.rows());
    int below = Math.max(0, pane.rows() - above - 1);
    Area room =
        above > below
            ? new Area(pane.x(), pane.y(), pane.cols(), above - 1)
            : new Area(pane.x(), pane.bottom() - below, pane.cols(), below);
    return new Dialog.Place(room, room);
  }

  void close() {
    if (survey != null) {
      survey.stop();
    }
    shown = null;
    survey = null;
    card = null;
  }
}
