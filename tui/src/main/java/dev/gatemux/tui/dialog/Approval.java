package dev.gatemux.tui.dialog;

import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Dock;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Asks a person to approve a loosening of the gate that came from a command or an edited file. */
public final class Approval extends Consent {
  private static final int COLS = 60;

  private final String question;

  public Approval(String question, Consumer<Boolean> done, LongSupplier nanoTime) {
    super(COLS, done, nanoTime);
    this.question = question;
  }

  @Override
  Card card(int cols) {
    List<Line> body = new ArrayList<>(List.of(new Line()));
    body.addAll(Line.of(question, Ink.STRONG).wrapped(cols));
    body.addAll(Line.of("A command or an edited file asked for this.", Ink.MUTED).wrapped(cols));
    body.add(new Line());
    List<Line> buttons =
        List.of(button("y", "Approve", () -> answer(true)), defaultButton("Refuse", this::cancel));
    Dock dock =
        new Dock(new Text(body, scroll)).bottom(new Text(Line.flow(buttons, "   ", cols), null));
    return new Card(Hue.ORANGE, Line.of("Loosen the gate?", Ink.STRONG), dock);
  }

  @Override
  void onDeliberateKey(String key) {
    switch (key) {
      case "y" -> answer(true);
      case "n", "Enter" -> cancel();
      default -> otherKey(key);
    }
  }
}
