package dev.gatemux.tui.view;

import dev.gatemux.panes.hold.line.Question;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.dialog.Guarded;
import dev.gatemux.tui.dialog.SyncConfirmation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows a question that synchronized panes share as one dialog, which any of them can answer. */
final class SyncQuestion {
  private final Views views;
  private final View view;
  private @Nullable Question question;
  private @Nullable SyncConfirmation dialog;

  SyncQuestion(Views views, View view) {
    this.views = views;
    this.view = view;
  }

  /** The dialog, if this is the one pane that shows it: the focused one, or else the first. */
  @Nullable Guarded in(Tile tile, Question shared) {
    Tile shower =
        Stream.concat(Stream.of(view.active()), view.window().visible().stream())
            .filter(each -> each.pane().question().filter(shared::equals).isPresent())
            .findFirst()
            .orElse(null);
    if (!tile.equals(shower)) {
      return null;
    }
    if (dialog == null || !shared.equals(question)) {
      question = shared;
      dialog = new SyncConfirmation(shared, views.nanoTime());
    }
    return dialog.closed() ? null : dialog;
  }

  /** Drops the dialog once it is out of sight, so that it waits out its pause again. */
  void keepOnly(List<Tile> visible) {
    if (visible.stream()
        .noneMatch(tile -> tile.pane().question().equals(Optional.ofNullable(question)))) {
      question = null;
      dialog = null;
    }
  }
}
