package dev.gatemux.tui.view;

import dev.gatemux.agents.run.RunStatus;
import dev.gatemux.gate.passage.Controls;
import dev.gatemux.gate.policy.ContextFloor;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import dev.gatemux.tui.chrome.Borders;
import dev.gatemux.tui.chrome.Floor;
import dev.gatemux.tui.chrome.Strip;
import dev.gatemux.tui.chrome.Title;
import dev.gatemux.tui.frame.Frame;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One client's borders, titles and strip. Each is read from the sessions as a value, and drawn
 * again only if that value differs from the one on screen.
 */
final class Chrome {
  private final Views views;
  private final View view;
  private final Theme theme;
  private @Nullable Viewport drawnFor;
  private List<Borders.Outline> outlines = List.of();
  private List<Title> titles = List.of();
  private @Nullable Strip strip;
  private @Nullable Surface borderCells;
  private final List<Surface> titleCells = new ArrayList<>();
  private @Nullable Surface stripCells;

  Chrome(Views views, View view, Theme theme) {
    this.views = views;
    this.view = view;
    this.theme = theme;
  }

  /** Catches up with the sessions and the gate, and says whether anything looks different. */
  boolean update() {
    Viewport viewport = view.viewport();
    boolean resized = !viewport.equals(drawnFor);
    drawnFor = viewport;
    KeyNames keys = new KeyNames(views.verbs(), view);
    List<Borders.Outline> newOutlines = new ArrayList<>();
    List<Borders.Outline> asides = new ArrayList<>();
    List<Title> newTitles = new ArrayList<>();
    for (Tile tile : view.window().visible()) {
      Title title = title(tile, keys);
      Floor floor = title.floor();
      Hue ring = floor == null ? null : Hue.of(floor.tint());
      newTitles.add(title);
      boolean typedIn = title.active() && !view.sidebars().focused();
      newOutlines.add(new Borders.Outline(viewport.of(tile), typedIn, ring));
      Area aside = viewport.aside(tile);
      if (aside != null) {
        asides.add(new Borders.Outline(aside, title.active() && !typedIn, null));
      }
    }
    newOutlines.addAll(asides);
    boolean reshaped = resized || !newOutlines.equals(outlines);
    if (reshaped) {
      outlines = newOutlines;
      borderCells = Borders.draw(theme, viewport.stage(), outlines);
    }
    boolean retitled = reshaped || !newTitles.equals(titles);
    if (retitled) {
      titles = newTitles;
      titleCells.clear();
      for (int i = 0; i < titles.size(); i++) {
        Area pane = outlines.get(i).pane();
        boolean ownsFoot = viewport.windowY(pane.bottom()) == view.window().rows();
        titleCells.addAll(titles.get(i).draw(theme, pane, ownsFoot));
      }
    }
    Strip newStrip = strip(keys);
    boolean restripped = resized || !newStrip.equals(strip);
    if (restripped) {
      strip = newStrip;
      Area row = viewport.strip();
      stripCells = row == null ? null : newStrip.draw(theme, row, view::run);
    }
    return retitled || restripped;
  }

  void showOn(Frame frame) {
    if (borderCells != null) {
      borderCells.showOn(frame);
    }
    for (Surface title : titleCells) {
      title.showOn(frame);
    }
    if (stripCells != null) {
      stripCells.showOn(frame);
    }
  }

  @Nullable Runnable buttonAt(int x, int y) {
    return stripCells == null ? null : stripCells.buttonAt(x, y);
  }

  private Title title(Tile tile, KeyNames keys) {
    Pane pane = tile.pane();
    List<String> marks = new ArrayList<>();
    if (agentAsks(tile)) {
      marks.add(Title.AGENT_ASKS);
    } else if (waitsElsewhere(tile)) {
      marks.add(Title.WAITING);
    }
    if (views.verbs().runs().stream().anyMatch(run -> run.handed().contains(tile))) {
      marks.add(Title.SHARED);
    }
    if (tile.wantsSync()) {
      marks.add(Title.SYNC);
    }
    if (tile.window().zoomed()) {
      marks.add("zoomed");
    }
    if (pane.exitStatus().isPresent()) {
      marks.add("exited " + pane.exitStatus().getAsInt());
    }
    return new Title(
        tile.index(),
        views.paneNames().of(tile),
        pane.holdState().word(),
        pane.host().orElse(null),
        hostFloor(pane, keys),
        marks,
        tile.equals(view.active()));
  }

  private Strip strip(KeyNames keys) {
    Session session = view.session();
    List<Strip.Tab> tabs = new ArrayList<>();
    for (Window window : session.windows()) {
      tabs.add(tab(window, keys));
    }
    Strip.Safety safety = safety(keys);
    List<RunStatus> runs = views.verbs().runs();
    var agents =
        new Strip.Agents(
            runs.stream().map(RunStatus::mode).distinct().toList(),
            runs.stream().mapToInt(RunStatus::waiting).sum());
    boolean elsewhere = agents.waiting() > 0 && !agentAsks(view.active());
    String answer = safety.waiting() > 0 || elsewhere ? keys.of("next-question") : "";
    var bound = new Strip.Keys(keys.of("list-keys"), answer, keys.waitingTable(), view.readOnly());
    String restore = views.verbs().restore().offers().isEmpty() ? null : keys.of("restore");
    var extras = new Strip.Extras(view.active().syncGroup().size(), restore, agents);
    return new Strip(session.name(), tabs, safety, bound, extras);
  }

  private Strip.Tab tab(Window window, KeyNames keys) {
    boolean current = window.equals(view.window());
    Strip.Alert alert =
        window.bell()
            ? Strip.Alert.BELL
            : window.activity() ? Strip.Alert.ACTIVITY : Strip.Alert.NONE;
    Floor floor = null;
    for (Tile tile : window.tiles()) {
      if (!current && (waits(tile) || agentAsks(tile))) {
        alert = Strip.Alert.QUESTION;
      }
      floor = floor == null ? hostFloor(tile.pane(), keys) : floor;
    }
    return new Strip.Tab(window.index(), window.name(), window.flags(), current, alert, floor);
  }

  private Strip.Safety safety(KeyNames keys) {
    Controls controls = views.gate().controls();
    Pane pane = view.active().pane();
    List<Floor> floors = new ArrayList<>();
    Floor host = hostFloor(pane, keys);
    if (host != null) {
      floors.add(host);
    }
    ContextFloor.Match context = pane.contextFloor().orElse(null);
    if (context != null) {
      // It holds only for the commands that act on that context, so the profile does not rise.
      ContextFloor rule = context.rule();
      floors.add(
          new Floor(
              rule.label() + " " + context.context().name(), rule.tint(), rule.floor(), null));
    }
    int waiting = 0;
    for (Session session : views.sessions().all()) {
      for (Tile tile : session.tiles()) {
        waiting += waitsElsewhere(tile) && !agentAsks(tile) ? 1 : 0;
      }
    }
    return new Strip.Safety(
        controls.profile(),
        effectiveProfile(views, view),
        controls.dryRun(),
        floors,
        view.badge().tier(),
        waiting,
        views.gate().logTrouble().isPresent());
  }

  /** Whether it waits for an answer that the focused pane does not ask for. */
  private boolean waitsElsewhere(Tile tile) {
    return waits(tile) && !tile.pane().question().equals(view.active().pane().question());
  }

  /** Whether it shows an approval prompt or a plan. No program can draw the mark that says so. */
  private boolean agentAsks(Tile tile) {
    return waits(tile)
        ? tile.pane().question().orElseThrow().details().isPresent()
        : views.plan(tile) != null;
  }

  static boolean waits(Tile tile) {
    var question = tile.pane().question();
    return question.isPresent() && !question.get().blocked();
  }

  /** The strictest of the profile and the floors that hold for every line in the focused pane. */
  static Profile effectiveProfile(Views views, View view) {
    Profile least = views.gate().controls().effectiveProfile().max(view.session().floor());
    HostProfile host = view.active().pane().hostProfile().orElse(null);
    return host == null ? least : least.max(host.floor());
  }

  static @Nullable Floor hostFloor(Pane pane, KeyNames keys) {
    HostProfile profile = pane.hostProfile().orElse(null);
    if (profile == null) {
      return null;
    }
    String clearKey = pane.hostUnsure() ? keys.orVerb("clear-host") : null;
    return new Floor(profile.label(), profile.tint(), profile.floor(), clearKey);
  }
}
