package dev.gatemux.tui.view;

import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.session.Tile;
import java.nio.file.Path;
import java.util.Map;
import java.util.WeakHashMap;

/** What to call a pane: the title that it was given, or else its program and folder. */
final class PaneNames {
  /** A remote shell's title outlives its session, and would then name the wrong machine. */
  private final Map<Pane, String> remoteTitles = new WeakHashMap<>();

  String of(Tile tile) {
    Pane pane = tile.pane();
    if (!tile.ownTitle().isEmpty()) {
      return tile.ownTitle();
    }
    String title = pane.terminal().title();
    if (pane.host().isPresent()) {
      remoteTitles.put(pane, pane.terminal().title());
      return title.isEmpty() ? pane.currentCommand() : title;
    }
    if (!title.isEmpty() && !title.equals(remoteTitles.get(pane))) {
      return title;
    }
    return pane.currentCommand() + " · " + folder(pane);
  }

  private static String folder(Pane pane) {
    Path folder = pane.folder();
    if (folder.toString().equals(pane.spec().environment().get("HOME"))) {
      return "~";
    }
    Path name = folder.getFileName();
    return name == null ? folder.toString() : name.toString();
  }
}
