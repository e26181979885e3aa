package dev.gatemux.tui.workspace;

import dev.gatemux.audit.Secrets;
import dev.gatemux.gate.config.Workspace;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Describes a live session as a workspace. No secret that the audit log would mask is in it. */
public final class Snapshot {
  private Snapshot() {}

  /** For a restore: whatever runs is left at the prompt. */
  static Workspace toRestore(Session session) {
    return of(session, session.name(), true, tile -> atPrompt(tile.pane().runningLine()));
  }

  /**
   * For a file: whatever runs is a start-up command, unless a secret had to be taken out of it.
   *
   * @param saving the pane whose command is the one that asks for this
   */
  public static Workspace toSave(Session session, @Nullable Tile saving) {
    return of(
        session,
        "",
        false,
        tile -> tile.equals(saving) ? Workspace.Start.NOTHING : started(tile.pane().runningLine()));
  }

  private static Workspace of(
      Session session, String name, boolean indexes, Function<Tile, Workspace.Start> start) {
    List<Workspace.Window> windows = new ArrayList<>();
    for (Window window : session.windows()) {
      boolean split = window.tiles().size() > 1;
      windows.add(
          new Workspace.Window(
              window.options().flag(Option.AUTOMATIC_RENAME) ? "" : label(window.name()),
              indexes ? window.index() : Workspace.NEXT_INDEX,
              split ? window.layout() : "",
              session.windows().size() > 1 && window.equals(session.current()),
              window.tiles().stream().map(tile -> pane(tile, split, start.apply(tile))).toList()));
    }
    return new Workspace(label(name), session.folder(), session.floor(), windows);
  }

  private static Workspace.Pane pane(Tile tile, boolean split, Workspace.Start start) {
    boolean focus = split && tile.equals(tile.window().active());
    return new Workspace.Pane(
        label(tile.ownTitle()), tile.pane().folder(), start, null, Workspace.Pane.HALF, focus);
  }

  private static String label(String text) {
    return Visible.text(Secrets.mask(text)).replace('\n', ' ').replace('\t', ' ');
  }

  private static Workspace.Start atPrompt(String line) {
    return Workspace.isTypable(line)
        ? new Workspace.Start("", "", "", Secrets.mask(line))
        : Workspace.Start.NOTHING;
  }

  private static Workspace.Start started(String line) {
    if (!Workspace.isTypable(line) || !Secrets.mask(line).equals(line)) {
      return atPrompt(line);
    }
    String host = line.startsWith(Opening.SSH) ? line.substring(Opening.SSH.length()) : "";
    return Workspace.isHost(host)
        ? new Workspace.Start(host, "", "", "")
        : new Workspace.Start("", "", line, "");
  }
}
