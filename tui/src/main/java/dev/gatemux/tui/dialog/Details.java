package dev.gatemux.tui.dialog;

import dev.gatemux.gate.preview.Radius;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Scroll;
import dev.gatemux.tui.widget.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the confirmation and the risk popover both offer: the blast radius, Preview, the
 * explanation, and another line for the prompt.
 */
final class Details {
  private static final int SAMPLES = 3;

  record Choice(String key, String label, Runnable action) {}

  private enum Shown {
    NONE,
    EXPLANATION,
    PREVIEW
  }

  private final Report report;
  private final @Nullable Consumer<String> place;
  private final @Nullable Listing listing;
  private Shown shown = Shown.NONE;
  private boolean reveal = true;

  /** {@code place} closes the dialog and puts a line at the prompt; null where there is none. */
  Details(Report report, @Nullable Consumer<String> place, @Nullable Listing listing) {
    this.report = report;
    this.place = place;
    this.listing = listing;
  }

  boolean expanded() {
    return shown != Shown.NONE;
  }

  /** Only what would work here and now. */
  List<Choice> choices(String saferLabel, String explainLabel) {
    List<Choice> choices = new ArrayList<>();
    Consumer<String> prompt = place;
    String safer = report.safer();
    if (safer != null && prompt != null) {
      choices.add(new Choice("u", saferLabel, () -> prompt.accept(safer)));
    }
    String dryRun = report.dryRun();
    boolean listFirst = listing != null && listing.outranksDryRun();
    if (dryRun == null || prompt == null) {
      addList(choices, "p", "Preview");
    } else if (listFirst) {
      addList(choices, "p", "Preview");
      choices.add(new Choice("d", "Its own dry run", () -> prompt.accept(dryRun)));
    } else {
      choices.add(new Choice("p", "Preview (its own dry run)", () -> prompt.accept(dryRun)));
      addList(choices, "l", "List");
    }
    choices.add(new Choice("t", explainLabel, () -> toggle(Shown.EXPLANATION)));
    return choices;
  }

  private void addList(List<Choice> choices, String key, String label) {
    Listing whole = listing;
    if (whole != null) {
      Runnable open =
          () -> {
            whole.complete();
            toggle(Shown.PREVIEW);
          };
      choices.add(new Choice(key, label, open));
    }
  }

  private void toggle(Shown wanted) {
    shown = shown == wanted ? Shown.NONE : wanted;
    reveal = true;
  }

  /** The report's facts, between the blast radius and the safer line. */
  List<Line> facts(int cols, boolean roomy) {
    List<Line> rows = new ArrayList<>();
    Radius radius = listing == null ? null : listing.radius();
    if (radius != null && shown != Shown.PREVIEW) {
      rows.addAll(new RadiusRows(radius, cols).brief(roomy ? SAMPLES : 0));
    }
    rows.addAll(report.facts(cols));
    String safer = report.safer();
    if (safer != null) {
      rows.addAll(Report.fact("Safer", Line.of(safer, Ink.of(Hue.GREEN)), cols));
    }
    return rows;
  }

  /** These rows and the detail that is open, scrolled to it once, or else to row {@code first}. */
  Text below(List<Line> above, int first, int cols, Scroll scroll) {
    List<Line> rows = new ArrayList<>(above);
    if (expanded()) {
      rows.add(new Line());
    }
    Radius radius = shown == Shown.PREVIEW && listing != null ? listing.radius() : null;
    if (reveal) {
      scroll.start(expanded() ? rows.size() : first);
    }
    if (radius != null) {
      rows.add(Line.of("Preview", Ink.KEY));
      return new Text(new RadiusRows(radius, cols).whole(rows), cols, scroll);
    }
    if (shown == Shown.EXPLANATION) {
      rows.addAll(report.explanation(cols));
    }
    return new Text(rows, scroll);
  }

  /** The person may scroll from here on, once a list that was just opened has something in it. */
  void drawn() {
    Radius radius = shown == Shown.PREVIEW && listing != null ? listing.radius() : null;
    reveal &= radius != null && !radius.done() && radius.items().isEmpty();
  }
}
