package dev.gatemux.tui.dialog;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.dialog.Details.Choice;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A question that belongs to one pane. It keeps inside that pane if it can be read there, and
 * otherwise spreads over the neighbours while its pane has the focus.
 */
abstract class PaneDialog extends Guarded {
  static final int MAX_COLS = 110;

  private static final int USUAL_COLS = 74;
  private static final int MIN_READABLE_COLS = 34;
  private static final int MIN_READABLE_ROWS = 14;
  private static final int MIN_ROWS_FOR_LENGTHY = 20;

  PaneDialog(LongSupplier nanoTime) {
    super(nanoTime);
  }

  /** The columns that its text would like. */
  abstract int wantedCols();

  /** For a text this wide, in a room this tall. */
  abstract Card card(int cols, int rows);

  /** What a pane that is too small shows until it has the focus. */
  abstract Card brief(int cols);

  /** The remark under {@link #brief}. */
  abstract String invitation();

  /** Whether it holds a text, such as a diff, that a few rows would do no justice to. */
  boolean lengthy() {
    return false;
  }

  /** Hears that the last {@link #card} is the one on screen. */
  void drawn() {}

  @Override
  final Surface draw(Theme theme, Place place) {
    Area pane = place.target();
    int least = focused() && lengthy() ? MIN_ROWS_FOR_LENGTHY : MIN_READABLE_ROWS;
    boolean readable = pane.cols() >= MIN_READABLE_COLS && pane.rows() >= least;
    if (readable || fits(pane)) {
      return draw(theme, pane, pane);
    }
    if (focused()) {
      return draw(theme, pane, place.screen());
    }
    Card card = brief(Math.max(1, width(pane) - Card.SIDES));
    Surface surface = card.draw(theme, Card.place(width(pane), card.rows(), pane, pane));
    return Card.footnote(surface, invitation());
  }

  private boolean fits(Area pane) {
    return pane.cols() >= MIN_READABLE_COLS
        && card(width(pane) - Card.SIDES, pane.rows()).rows() <= pane.rows();
  }

  private Surface draw(Theme theme, Area pane, Area room) {
    int cols = width(room);
    Card card = card(Math.max(1, cols - Card.SIDES), room.rows());
    drawn();
    Surface surface = card.draw(theme, Card.place(cols, card.rows(), pane, room));
    return Card.footnote(surface, remark());
  }

  private int width(Area room) {
    return Math.min(Math.clamp(wantedCols() + Card.SIDES, USUAL_COLS, MAX_COLS), room.cols());
  }

  /** Buttons in as few rows as they will go. */
  static List<Line> flow(List<Line> buttons, int cols) {
    List<Line> roomy = Line.flow(buttons, "   ", cols);
    List<Line> tight = Line.flow(buttons, "  ", cols);
    return tight.size() < roomy.size() ? tight : roomy;
  }

  static Line button(Choice choice, @Nullable TypedWord word) {
    boolean taken = word != null && word.claims(choice.key());
    return button((taken ? "C-" : "") + choice.key(), choice.label(), choice.action());
  }

  /** Gives a key to the word or to the choice that it belongs to, and says whether one took it. */
  static boolean takes(String key, List<Choice> choices, @Nullable TypedWord word) {
    if (word != null && word.claims(key)) {
      word.key(key);
      return true;
    }
    for (Choice choice : choices) {
      // With Control, a choice is still within reach while its letter belongs to the word.
      if (key.equals(choice.key()) || (word != null && key.equals("C-" + choice.key()))) {
        choice.action().run();
        return true;
      }
    }
    return false;
  }

  /** Takes a key that is no choice. */
  final void otherKey(String key, @Nullable TypedWord word) {
    if (word == null) {
      otherKey(key);
    } else if (!scrolls(key)) {
      word.key(key);
    }
  }

  /** The open field and its two keys. */
  final List<Line> fieldRows(Field field, Line label, String verb, Runnable submit, int cols) {
    List<Line> rows = new ArrayList<>();
    rows.add(label.add(field.line(Math.max(1, cols - label.width()), Ink.STRONG)));
    rows.addAll(
        flow(
            List.of(button("Enter", verb, submit), button("Esc", "Back", this::closeField)), cols));
    return rows;
  }

  final void fieldKey(Field field, String key, Runnable submit) {
    if (enters(key)) {
      submit.run();
    } else if (key.equals("Home") || key.equals("End") || !scrolls(key)) {
      field.key(key);
    }
  }

  static boolean enters(String key) {
    return key.equals("Enter") || key.equals("C-j");
  }
}
