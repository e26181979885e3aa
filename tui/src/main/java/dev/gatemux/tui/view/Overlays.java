package dev.gatemux.tui.view;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.panes.hold.line.Question;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.chrome.KeyHints;
import dev.gatemux.tui.chrome.Notice;
import dev.gatemux.tui.dialog.Dialog;
import dev.gatemux.tui.dialog.Guarded;
import dev.gatemux.tui.dialog.PaneNumbers;
import dev.gatemux.tui.frame.Frame;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What lies over one client's panes. At most one dialog takes keys: the one that the person opened,
 * else a question that belongs to no pane, else the focused pane's. Notices, key hints, pane
 * numbers and the welcome take none. A dialog that throws is cancelled, which for a confirmation
 * means no.
 */
final class Overlays {
  private static final Duration HINT_PAUSE = Duration.ofMillis(700);
  private static final int READING_MILLIS_PER_CHARACTER = 50;
  private static final int MAX_READING_MILLIS = 10_000;

  private final Views views;
  private final View view;
  private final Theme theme;
  private final Questions questions;
  private final DryRunPreview dryRun;
  private final Alarm noticeEnd;
  private final Alarm numbersEnd;
  private final Alarm hintsStart;
  private @Nullable Dialog opened;
  private @Nullable Welcome welcome;
  private @Nullable Surface takerCells;
  private @Nullable String notice;
  private @Nullable Surface noticeCells;
  private @Nullable Surface hintCells;
  private @Nullable Viewport drawnFor;
  private boolean numbers;

  Overlays(Views views, View view, Theme theme) {
    this.views = views;
    this.view = view;
    this.theme = theme;
    questions = new Questions(views, view);
    dryRun = new DryRunPreview(views, view);
    noticeEnd = new Alarm(views.loop(), this::endNotice);
    numbersEnd = new Alarm(views.loop(), this::hideNumbers);
    hintsStart = new Alarm(views.loop(), this::showHints);
  }

  /** Opens a dialog in place of the one that is open. */
  void open(Dialog dialog) {
    Dialog before = opened();
    opened = dialog;
    if (before != null) {
      before.cancel();
    }
    if (view.closed()) {
      dialog.cancel();
    }
    view.redraw(true);
  }

  CompletableFuture<Answer> ask(Decision decision) {
    return questions.ask(decision);
  }

  /** The dialog that keys go to. */
  @Nullable Dialog taker() {
    Dialog dialog = opened();
    dialog = dialog == null ? questions.general() : dialog;
    return dialog == null ? questions.in(view.active()) : dialog;
  }

  /** Whether a dialog only tells of a block in the focused pane. */
  boolean isRefusal(Dialog dialog) {
    Tile tile = view.active();
    return dialog.equals(questions.in(tile))
        && views.plan(tile) == null
        && tile.pane().question().filter(Question::blocked).isPresent();
  }

  void welcome() {
    welcome = new Welcome(views, view, theme);
    view.redraw(true);
  }

  /** Hears that the person has entered a line, and so has begun. */
  void endWelcome() {
    if (welcome != null) {
      welcome = null;
      view.redraw(true);
    }
  }

  /** The taker's cells in the last frame. */
  @Nullable Surface takerCells() {
    return takerCells;
  }

  /** Gives a dialog some input. */
  void use(Dialog dialog, Runnable input) {
    try {
      input.run();
    } catch (RuntimeException | Error fault) {
      abandon(dialog, fault);
    }
    view.redraw(true);
  }

  /** The surfaces to show, lowest first. They are the same objects while nothing changes. */
  List<Surface> draw() {
    Viewport viewport = view.viewport();
    if (!viewport.equals(drawnFor)) {
      drawnFor = viewport;
      noticeCells = null;
      hintCells = null;
    }
    Dialog taker = taker();
    List<Surface> surfaces = new ArrayList<>(view.sidebars().draw(taker != null));
    Surface greeting = welcome == null || taker != null ? null : welcome.cells();
    if (greeting != null) {
      surfaces.add(greeting);
    }
    Area stage = viewport.stage();
    Area target = stage;
    List<Tile> visible = view.window().visible();
    questions.keepOnly(visible);
    for (Tile tile : visible) {
      Dialog dialog = questions.in(tile);
      if (dialog != null) {
        Area area = viewport.visible(tile);
        if (dialog.equals(taker)) {
          target = area;
        } else if (area.cols() > 0 && area.rows() > 0) {
          add(surfaces, dialog, false, new Dialog.Place(area, stage));
        }
      }
    }
    Guarded general = questions.general();
    if (general != null && !general.equals(taker)) {
      general.shown(false);
    }
    Dialog card = dryRun.card();
    if (card != null && taker == null && views.verbs().copyMode(view.active()) == null) {
      Dialog.Place place = dryRun.place();
      if (place.target().cols() > 0 && place.target().rows() > 0) {
        add(surfaces, card, false, place);
      }
    }
    if (notice != null) {
      noticeCells = noticeCells == null ? Notice.draw(theme, stage, notice) : noticeCells;
      surfaces.add(noticeCells);
    }
    takerCells = taker == null ? null : add(surfaces, taker, true, new Dialog.Place(target, stage));
    if (numbers) {
      for (Tile tile : visible) {
        Area area = viewport.visible(tile);
        surfaces.add(PaneNumbers.draw(theme, area, tile.index(), tile.equals(view.active())));
      }
    }
    if (hintCells != null) {
      surfaces.add(hintCells);
    }
    return surfaces;
  }

  private @Nullable Surface add(
      List<Surface> surfaces, Dialog dialog, boolean takesKeys, Dialog.Place place) {
    try {
      if (dialog instanceof Guarded guarded) {
        guarded.shown(takesKeys);
      }
      surfaces.add(dialog.surface(theme, place));
      return surfaces.getLast();
    } catch (RuntimeException | Error fault) {
      // Not now: cancelling may change the very window that is being drawn.
      views.loop().execute(() -> abandon(dialog, fault));
      return null;
    }
  }

  private void abandon(Dialog dialog, Throwable fault) {
    if (dialog.equals(opened)) {
      opened = null;
    }
    if (!dialog.closed()) {
      views.loop().guarded(dialog::cancel);
    }
    view.failed("A dialog", fault);
  }

  /** A dialog that takes keys has the cursor, or hides it. */
  void placeCursor(Frame frame) {
    if (takerCells != null) {
      takerCells.showCursorOn(frame);
    } else if (numbers || hintCells != null) {
      frame.hideCursor();
    } else {
      view.sidebars().placeCursor(frame);
    }
  }

  /** Hears of a change in any pane, and says whether a dialog shows panes. */
  boolean staleIfLive() {
    Dialog dialog = opened();
    if (dialog == null || !dialog.live()) {
      return false;
    }
    dialog.changed();
    return true;
  }

  /** Shows a message for {@code display-time}, or as long as it takes to read; 0 is until a key. */
  void notice(String text) {
    if (view.closed() || text.isBlank()) {
      return;
    }
    notice = text;
    noticeCells = null;
    int millis = view.session().options().number(Option.DISPLAY_TIME);
    long reading =
        Math.min(MAX_READING_MILLIS, (long) text.length() * READING_MILLIS_PER_CHARACTER);
    noticeEnd.cancel();
    if (millis > 0) {
      noticeEnd.ringIn(Duration.ofMillis(Math.max(millis, reading)));
    }
    view.redraw(true);
  }

  private void endNotice() {
    notice = null;
    noticeCells = null;
    view.redraw(false);
  }

  void showNumbers() {
    numbers = true;
    int millis = view.session().options().number(Option.DISPLAY_PANES_TIME);
    if (millis > 0) {
      numbersEnd.ringIn(Duration.ofMillis(millis));
    }
    view.redraw(true);
  }

  boolean showsNumbers() {
    return numbers;
  }

  private void hideNumbers() {
    numbers = false;
    numbersEnd.cancel();
    view.redraw(true);
  }

  /** Takes down what shows only until the next key. */
  void keyPressed() {
    hintsStart.cancel();
    if (hintCells != null) {
      hintCells = null;
      view.redraw(true);
    }
    if (numbers) {
      hideNumbers();
    }
    if (notice != null && !noticeEnd.isSet()) {
      endNotice();
    }
  }

  /** Shows the keys that could come next, unless one of them comes first. */
  void hintAfterPause() {
    hintsStart.ringIn(HINT_PAUSE);
  }

  private void showHints() {
    KeyNames keys = new KeyNames(views.verbs(), view);
    String table = keys.waitingTable();
    if (table != null) {
      String help = keys.of("list-keys");
      String rest = help.isEmpty() ? "" : help + " lists every key";
      hintCells = KeyHints.draw(theme, view.viewport().stage(), table, keys.hints(), rest);
      view.redraw(false);
    }
  }

  void close() {
    noticeEnd.cancel();
    numbersEnd.cancel();
    hintsStart.cancel();
    questions.close();
    dryRun.close();
    Dialog dialog = opened();
    if (dialog != null) {
      dialog.cancel();
    }
  }

  private @Nullable Dialog opened() {
    if (opened != null && opened.closed()) {
      opened = null;
    }
    return opened;
  }
}
