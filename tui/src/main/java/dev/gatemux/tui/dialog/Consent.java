package dev.gatemux.tui.dialog;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** A guarded question with a yes or a no, on a card in the middle of the screen. */
abstract class Consent extends Guarded {
  private final int widest;
  private final Consumer<Boolean> done;

  Consent(int widest, Consumer<Boolean> done, LongSupplier nanoTime) {
    super(nanoTime);
    this.widest = widest;
    this.done = done;
  }

  /** The card, with this many columns inside it. */
  abstract Card card(int cols);

  @Override
  final Surface draw(Theme theme, Place place) {
    Area screen = place.screen();
    int cols = Math.max(1, Math.min(widest, screen.cols()) - Card.SIDES);
    Card card = card(cols);
    Area area = Card.place(cols + Card.SIDES, card.rows(), screen, screen);
    return Card.footnote(card.draw(theme, area), remark());
  }

  @Override
  public final void cancel() {
    answer(false);
  }

  final void answer(boolean approved) {
    close();
    done.accept(approved);
  }
}
