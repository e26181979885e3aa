package dev.gatemux.tui.dialog;

import dev.gatemux.gate.link.Address;
import dev.gatemux.gate.link.Web;
import dev.gatemux.gate.policy.Check;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Dock;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * The link gate's question, its refusal, or the folder of a file. The real host and the warnings
 * come first, so no address is long enough to push them out of sight.
 */
public final class LinkDialog extends Consent {
  private static final int COLS = 76;
  private static final int LABEL_COLS = 9;

  private final Decision decision;
  private final Address address;
  private final String text;
  private final String yes;
  private final boolean blocked;

  /**
   * Makes the dialog.
   *
   * @param text what the screen shows for the link
   * @param yes what approval does, in a word or two
   */
  public LinkDialog(
      Decision decision, String text, String yes, Consumer<Boolean> done, LongSupplier nanoTime) {
    super(COLS, done, nanoTime);
    this.decision = decision;
    this.text = text;
    this.yes = yes;
    address = Address.ofLine(decision.command());
    blocked = decision.verdict() == Verdict.BLOCK;
  }

  @Override
  Card card(int cols) {
    boolean asks = !blocked && address instanceof Web;
    List<Line> buttons = new ArrayList<>();
    if (!blocked) {
      buttons.add(button("y", yes, () -> answer(true)));
    }
    buttons.add(defaultButton(asks ? "Cancel" : "Close", this::cancel));
    List<Line> foot = new ArrayList<>(List.of(new Line()));
    foot.addAll(Line.flow(buttons, "   ", cols));
    Line title =
        blocked
            ? Labels.pill("Blocked", Hue.RED).add(" Link refused", Ink.STRONG)
            : Line.of(asks ? "Open this link?" : "Link to a file", Ink.STRONG);
    Dock dock = new Dock(new Text(body(cols), scroll)).bottom(new Text(foot, null));
    return new Card(blocked ? Hue.RED : asks ? Hue.ORANGE : Hue.BLUE, title, dock);
  }

  private List<Line> body(int cols) {
    List<Line> rows = new ArrayList<>(List.of(new Line()));
    List<String> warnings = new ArrayList<>();
    String given = decision.command().substring(Address.line("").length());
    if (address instanceof Web web) {
      rows.addAll(fact("Host", web.host() + web.port(), Ink.of(Hue.ORANGE).bold(), cols));
      warnings.addAll(web.tricks());
      warnings.addAll(text.equals(given) ? List.of() : web.against(text));
    } else if (address instanceof Address.File file && !blocked) {
      rows.addAll(fact("Folder", file.folder(), Ink.STRONG, cols));
      rows.addAll(fact("File", file.name(), Ink.PLAIN, cols));
      rows.addAll(fact("Host", file.host(), Ink.PLAIN, cols));
      warnings.add("A file is never opened from a link.");
    }
    if (blocked) {
      warnings.addFirst(decision.reason());
    }
    decision.steps().stream()
        .filter(step -> !blocked && step.verdict() == Verdict.CONFIRM)
        .filter(step -> step.check() == Check.PACK || step.check() == Check.ALWAYS_ASK)
        .forEach(step -> warnings.add(step.reason()));
    Line bullet = Line.of("! ", Ink.of(blocked ? Hue.RED : Hue.ORANGE).bold());
    warnings.forEach(warning -> rows.addAll(new Line().add(warning).after(bullet, cols)));
    rows.add(new Line());
    rows.addAll(fact("Address", given, Ink.PLAIN, cols));
    rows.addAll(fact("Text", text.equals(given) ? "" : text, Ink.PLAIN, cols));
    return rows;
  }

  private static List<Line> fact(String name, String value, Ink ink, int cols) {
    Line label = Line.of(name, Ink.MUTED).padTo(LABEL_COLS);
    return value.isEmpty() ? List.of() : Line.of(value, ink).after(label, cols);
  }

  @Override
  void onDeliberateKey(String key) {
    switch (key) {
      case "y" -> answer(!blocked);
      case "n", "q", "Enter" -> cancel();
      default -> scrolls(key);
    }
  }
}
