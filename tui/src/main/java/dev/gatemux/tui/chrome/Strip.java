package dev.gatemux.tui.chrome;

import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Dock;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Text;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The bottom row: the session and its windows on the left, the state of the gate on the right. When
 * room is short, what matters least to safety goes first, and the windows scroll.
 */
public record Strip(String session, List<Tab> tabs, Safety safety, Keys keys, Extras extras) {
  private static final int MAX_NAME_COLS = 18;
  private static final int MIN_TAB_COLS = 8;
  private static final int MORE_COLS = 2;
  private static final String GAP = " ";

  /** A window. {@code flags} are tmux's, less the mark of the current one. */
  public record Tab(
      int index, String name, String flags, boolean current, Alert alert, @Nullable Floor floor) {}

  /** Why a window wants a look, most pressing last. */
  public enum Alert {
    NONE,
    ACTIVITY,
    BELL,
    QUESTION
  }

  /**
   * The gate as the focused pane meets it.
   *
   * @param effective the user's profile, or the floor that is stricter
   * @param floors the host's, then the contexts'
   * @param waiting how many other panes wait for an answer, besides agents'
   */
  public record Safety(
      Profile profile,
      Profile effective,
      boolean dryRun,
      List<Floor> floors,
      @Nullable Tier badge,
      int waiting,
      boolean logTrouble) {}

  /**
   * How keys are bound now; a text is empty if no key does that.
   *
   * @param table the key table that the next key is looked up in, unless it is the usual one
   */
  public record Keys(String help, String answer, @Nullable String table, boolean readOnly) {}

  /**
   * What shows only now and then.
   *
   * @param synced how many panes the focused one's keys go to; 0 unless it is synchronized
   * @param restore the key that takes the offer of lost sessions; null if there is no offer
   */
  public record Extras(int synced, @Nullable String restore, Agents agents) {}

  /**
   * The agent runs.
   *
   * @param modes each once; empty if no agent runs
   * @param waiting how many steps and plans wait for approval, in any pane
   */
  public record Agents(List<Mode> modes, int waiting) {}

  /** Part of the right side, and how long it keeps its place. */
  private record Item(Line line, int rank) {}

  private record Click(Consumer<List<String>> verbs, List<String> argv) implements Runnable {
    @Override
    public void run() {
      verbs.accept(argv);
    }
  }

  /** A click on the surface gives {@code verbs} the command line that it stands for. */
  public Surface draw(Theme theme, Area row, Consumer<List<String>> verbs) {
    Line name = Line.of(session, Ink.pill(Hue.BLUE)).clipped(MAX_NAME_COLS);
    Line left = Line.of(" ", Ink.SELECTED).add(name).add(" ", Ink.SELECTED);
    left.onClick(new Click(verbs, List.of("choose-tree", "-s"))).add(GAP);
    List<Line> windows = new ArrayList<>();
    int wanted = left.width();
    for (Tab tab : tabs) {
      List<String> select = List.of("select-window", "-t", ":" + tab.index());
      windows.add(tab(tab).onClick(new Click(verbs, select)));
      wanted += windows.getLast().width();
    }
    Line right = right(items(verbs), row.cols(), Math.min(wanted, row.cols() / 2));
    if (left.width() + MIN_TAB_COLS + right.width() > row.cols()) {
      left = new Line();
    }
    Line middle = windows(windows, row.cols() - left.width() - right.width());
    Dock dock = new Dock(new Text(middle)).left(new Text(left)).right(new Text(right));
    return new Surface(theme, row).lay(dock, row);
  }

  private static Line tab(Tab tab) {
    Ink ink =
        switch (tab.alert()) {
          case QUESTION -> Ink.pill(Hue.ORANGE);
          case BELL, ACTIVITY -> Ink.of(Hue.ORANGE).bold();
          case NONE -> tab.current() ? Ink.pill(Hue.NONE) : Ink.PLAIN;
        };
    Line line = Line.of(" " + tab.index() + ":", ink);
    line.add(Line.of(tab.name(), ink).clipped(MAX_NAME_COLS));
    line.add(tab.flags() + (tab.alert() == Alert.QUESTION ? "? " : " "), ink);
    if (tab.floor() != null && !tab.current()) {
      line.add("■ ", Ink.of(Hue.of(tab.floor().tint())));
    }
    return line;
  }

  /** As many windows round the current one as fit, with an arrow on a side that has more. */
  private Line windows(List<Line> windows, int cols) {
    int first = 0;
    while (first < tabs.size() - 1 && !tabs.get(first).current()) {
      first++;
    }
    int end = first + 1;
    int used = windows.get(first).width();
    int whole = 0;
    for (Line window : windows) {
      whole += window.width();
    }
    int room = whole <= cols ? cols : cols - 2 * MORE_COLS;
    for (boolean grew = true; grew; ) {
      grew = false;
      if (end < windows.size() && used + windows.get(end).width() <= room) {
        used += windows.get(end++).width();
        grew = true;
      }
      if (first > 0 && used + windows.get(first - 1).width() <= room) {
        used += windows.get(--first).width();
        grew = true;
      }
    }
    Line line = Line.of(first > 0 ? "‹" : "", Ink.MUTED);
    for (Line window : windows.subList(first, end)) {
      line.add(window);
    }
    return line.add(end < windows.size() ? "›" : "", Ink.MUTED);
  }

  private List<Item> items(Consumer<List<String>> verbs) {
    List<Item> items = new ArrayList<>();
    if (keys.table() != null) {
      items.add(new Item(Labels.pill(keys.table(), Hue.BLUE), 1));
    }
    if (keys.readOnly()) {
      items.add(new Item(Labels.pill("read-only", Hue.NONE), 3));
    }
    if (extras.restore() != null) {
      Line offer = Line.of(extras.restore(), Ink.KEY).add(" restore", Ink.MUTED);
      items.add(new Item(offer.onClick(new Click(verbs, List.of("restore"))), 2));
    }
    if (extras.synced() > 0) {
      items.add(new Item(Labels.pill(Title.SYNC + " " + extras.synced(), Hue.PURPLE), 9));
    }
    if (safety.logTrouble()) {
      items.add(new Item(Labels.pill("log not written", Hue.RED), 6));
    }
    for (Mode mode : extras.agents().modes()) {
      Hue hue = mode == Mode.BYPASS_PERMISSIONS ? Hue.RED : Hue.GREEN;
      Line pill = Labels.pill("AI " + mode.word(), hue);
      items.add(new Item(pill.onClick(new Click(verbs, List.of("review"))), 6));
    }
    int approvals = extras.agents().waiting();
    if (safety.waiting() + approvals > 0) {
      String key = keys.answer().isEmpty() ? "" : " · " + keys.answer();
      Line pill = Labels.pill((safety.waiting() + approvals) + " waiting" + key, Hue.ORANGE);
      items.add(
          new Item(
              pill.onClick(new Click(verbs, List.of("next-question"))), approvals > 0 ? 8 : 5));
    }
    if (safety.badge() != null) {
      Line badge = Labels.badge(safety.badge());
      items.add(new Item(badge.onClick(new Click(verbs, List.of("show-risk"))), 4));
    }
    for (Floor floor : safety.floors()) {
      items.add(new Item(floor.pill(), 8));
    }
    if (safety.dryRun()) {
      items.add(new Item(Labels.pill("DRY RUN", Hue.PURPLE), 9));
    }
    if (safety.effective() != safety.profile()) {
      items.add(new Item(Line.of(" " + safety.profile().title() + " ›", Ink.MUTED), 2));
    }
    Line profile = Labels.pill(safety.effective().title(), Hue.NONE);
    items.add(new Item(profile.onClick(new Click(verbs, List.of("choose-profile"))), 7));
    if (!keys.help().isEmpty()) {
      Line help = Line.of(keys.help(), Ink.KEY).add(" help", Ink.MUTED);
      items.add(new Item(help.onClick(new Click(verbs, List.of("list-keys", "-N"))).add(" "), 0));
    }
    return items;
  }

  /** Hints give way to the windows; what the gate says gives way only to the screen's edge. */
  private static Line right(List<Item> items, int cols, int forWindows) {
    while (true) {
      Line line = new Line();
      int least = 0;
      for (int i = 0; i < items.size(); i++) {
        line.add(GAP).add(items.get(i).line());
        least = items.get(i).rank() < items.get(least).rank() ? i : least;
      }
      int rank = items.get(least).rank();
      int room = cols - (rank < 3 ? forWindows : rank < 7 ? MIN_TAB_COLS : 0);
      if (line.width() <= room || items.size() == 1) {
        return line;
      }
      items.remove(least);
    }
  }
}
