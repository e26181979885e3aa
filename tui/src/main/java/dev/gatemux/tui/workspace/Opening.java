package dev.gatemux.tui.workspace;

import dev.gatemux.gate.config.Workspace;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Words;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import dev.gatemux.panes.hold.line.Fate;
import dev.gatemux.panes.layout.Axis;
import dev.gatemux.panes.layout.Layout;
import dev.gatemux.panes.layout.Preset;
import dev.gatemux.panes.layout.Split;
import dev.gatemux.panes.os.OsText;
import dev.gatemux.panes.session.Launch;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Makes the session that a workspace describes. Every pane gets a shell, and its start-up command
 * is typed at that shell's prompt, so that it meets the gate as any other line does.
 */
public final class Opening {
  static final String SSH = "ssh ";

  private final Session session;
  private final Map<Tile, Workspace.Start> starts = new LinkedHashMap<>();

  private Opening(Session session) {
    this.session = session;
  }

  /** Fills a new session with windows and panes. If one cannot start, the session is closed. */
  public static Opening of(Workspace workspace, Session session) throws IOException {
    var opening = new Opening(session);
    try {
      for (Workspace.Window window : workspace.windows()) {
        opening.open(window);
      }
    } catch (IOException e) {
      session.close();
      throw e;
    }
    return opening;
  }

  /** Refuses a layout that is unknown, or that has no room for so many panes. */
  public static void checkLayout(String layout, int panes) {
    if (Preset.named(layout) != null) {
      return;
    }
    if (!layout.contains(",")) {
      List<String> presets = Stream.of(Preset.values()).map(Preset::label).toList();
      throw new IllegalArgumentException("expected " + Words.choices(presets));
    }
    int room = Layout.paneCount(layout);
    if (room < panes) {
      throw new IllegalArgumentException("has room for " + room + " panes, not " + panes);
    }
  }

  public Session session() {
    return session;
  }

  /** Enters the start-up commands, and gives what became of each. */
  public Map<Tile, CompletableFuture<Fate>> start() {
    placeLines();
    var fates = new LinkedHashMap<Tile, CompletableFuture<Fate>>();
    starts.forEach(
        (tile, start) -> {
          String line = start.host().isEmpty() ? start.run() : login(start);
          if (!line.isEmpty()) {
            fates.put(tile, tile.pane().input(OsText.encode(line + "\r"), Author.SCRIPT));
          }
        });
    return fates;
  }

  /** Leaves at their prompts the lines that are not to run. */
  public void placeLines() {
    starts.forEach(
        (tile, start) -> {
          if (!start.type().isEmpty()) {
            tile.pane().place(start.type());
          }
        });
  }

  /** One line, so that a failed login cannot leave the host's command to this machine. */
  private String login(Workspace.Start start) {
    if (start.hostFolder().isEmpty() && start.run().isEmpty()) {
      return SSH + start.host();
    }
    var steps = new StringJoiner("; ");
    String folder = start.hostFolder();
    if (!folder.isEmpty() && !folder.equals("~")) {
      String path = folder.startsWith("~/") ? folder.substring(2) : folder;
      steps.add("cd -- " + Quoting.quote(path, Dialect.BASH) + " || exit");
    }
    if (!start.run().isEmpty()) {
      steps.add("eval " + Quoting.quote(start.run(), Dialect.BASH));
    }
    steps.add("exec $SHELL -l");
    boolean fish = session.options().text(Option.DEFAULT_SHELL).endsWith("fish");
    String remote = Quoting.quote(steps.toString(), fish ? Dialect.FISH : Dialect.BASH);
    return SSH + "-t " + start.host() + " " + remote;
  }

  private void open(Workspace.Window plan) throws IOException {
    boolean placed = plan.index() != Workspace.NEXT_INDEX && session.window(plan.index()) == null;
    Window window =
        session.openWindow(
            placed ? plan.index() : session.freeIndex(),
            Launch.shell(plan.panes().getFirst().folder()));
    int cols = window.cols();
    int rows = window.rows();
    boolean byHand = plan.panes().stream().anyMatch(pane -> pane.split() != null);
    for (Workspace.Pane pane : plan.panes().subList(1, plan.panes().size())) {
      add(window, pane);
      if (!byHand) {
        window.arrange(Preset.TILED);
      }
    }
    window.resize(cols, rows);
    Preset preset = plan.layout().isEmpty() ? null : Preset.named(plan.layout());
    if (preset != null) {
      window.arrange(preset);
    } else if (!plan.layout().isEmpty()) {
      window.setLayout(plan.layout());
    } else if (!byHand && plan.panes().size() == 2) {
      window.arrange(Preset.EVEN_HORIZONTAL);
    }
    furnish(window, plan);
  }

  /** A window that is too small grows for the moment: a tiny terminal must not lose a pane. */
  private static void add(Window window, Workspace.Pane pane) throws IOException {
    Tile last = window.tiles().getLast();
    Axis axis = pane.split() == Workspace.Side.BELOW ? Axis.VERTICAL : Axis.HORIZONTAL;
    boolean sideways = axis == Axis.HORIZONTAL;
    while (!window.hasRoom(last, Split.inHalf(axis))) {
      window.resize(window.cols() + (sideways ? 1 : 0), window.rows() + (sideways ? 0 : 1));
    }
    int cells = (last.area().size(axis) - 1) * pane.percent() / 100;
    window.split(last, new Split(axis, cells, false, false), Launch.shell(pane.folder()));
  }

  private void furnish(Window window, Workspace.Window plan) {
    if (!plan.name().isEmpty()) {
      window.rename(plan.name());
    }
    for (int i = 0; i < plan.panes().size(); i++) {
      Workspace.Pane pane = plan.panes().get(i);
      Tile tile = window.tiles().get(i);
      tile.setTitle(pane.title());
      starts.put(tile, pane.start());
      if (pane.focus()) {
        window.select(tile);
      }
    }
    if (plan.focus()) {
      session.select(window);
    }
  }
}
