package dev.gatemux.tui.dialog;

import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.preview.Radius;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Text;
import dev.gatemux.tui.widget.Theme;
import java.util.List;
import java.util.Objects;

/** What a line that Dry Run kept back would have touched. It is never given a key. */
public final class DryRunCard extends Dialog {
  private static final int COLS = 78;

  private final Decision decision;
  private final Listing listing;
  private final String moreKey;

  /** {@code moreKey} opens the risk popover, where the list scrolls. */
  public DryRunCard(Decision decision, Listing listing, String moreKey) {
    this.decision = decision;
    this.listing = listing;
    this.moreKey = moreKey;
  }

  @Override
  Surface draw(Theme theme, Place place) {
    Area room = place.target();
    int width = Math.min(COLS, room.cols());
    int cols = Math.max(1, width - Card.SIDES);
    Radius radius = Objects.requireNonNullElse(listing.radius(), Radius.STARTING);
    List<Line> rows = new RadiusRows(radius, cols).whole(List.of());
    Line title = Line.of("Preview", Ink.STRONG).add("  ").add(Labels.badge(decision.tier()));
    Card card = new Card(Hue.of(decision.tier()), title, new Text(rows, cols, null));
    Area area = Card.place(width, Math.min(card.rows(), room.rows()), room, room);
    boolean cut = card.rows() > room.rows();
    return Card.footnote(card.draw(theme, area), cut ? moreKey + " has the whole list" : "");
  }

  @Override
  void onKey(String key) {}
}
