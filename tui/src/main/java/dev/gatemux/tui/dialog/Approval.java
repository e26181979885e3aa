package dev.gatemux.tui.dialog;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Dock;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Text;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Asks a person to approve a loosening of the gate that came from a command or an edited file. */
public final class Approval extends Guarded {
  private static final int COLS = 60;

  private final String question;
  private final Consumer<Boolean> done;

  public Approval(String question, Consumer<Boolean> done, LongSupplier nanoTime) {
    super(nanoTime);
    this.question = question;
    this.done = done;
  }

  @Override
  Surface draw(Theme theme, Place place) {
    Area screen = place.screen();
    int cols = Math.max(1, Math.min(COLS, screen.cols()) - Card.SIDES);
    List<Line> body = new ArrayList<>(List.of(new Line()));
    body.addAll(Line.of(question, Ink.STRONG).wrapped(cols));
    body.addAll(Line.of("A command or an edited file asked for this.", Ink.MUTED).wrapped(cols));
    body.add(new Line());
    List<Line> buttons =
        List.of(button("y", "Approve", () -> answer(true)), defaultButton("Refuse", this::cancel));
    Dock dock =
        new Dock(new Text(body, scroll)).bottom(new Text(Line.flow(buttons, "   ", cols), null));
    Card card = new Card(Hue.ORANGE, Line.of("Loosen the gate?", Ink.STRONG), dock);
    Area area = Card.place(cols + Card.SIDES, card.rows(), screen, screen);
    return Card.footnote(card.draw(theme, area), remark());
  }

  @Override
  void onDeliberateKey(String key) {
    switch (key) {
      case "y" -> answer(true);
      case "n", "Enter" -> cancel();
      default -> otherKey(key);
    }
  }

  @Override
  public void cancel() {
    answer(false);
  }

  private void answer(boolean approved) {
    close();
    done.accept(approved);
  }
}
