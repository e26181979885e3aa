package dev.gatemux.gate.config;

import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Words;
import dev.gatemux.gate.toml.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Reads a workspace file. Whatever can be wrong with one is found here, before anything starts. */
public final class WorkspaceReader {
  static final int VERSION = 1;
  private static final int MOST_PANES = 500;

  private static final List<String> KEYS = List.of("version", "name", "folder", "floor", "window");
  private static final List<String> WINDOW_KEYS =
      List.of("name", "index", "folder", "layout", "focus", "pane", "panes");
  private static final List<String> PANE_KEYS =
      List.of("title", "folder", "host", "run", "type", "split", "size", "focus");

  /** Knows the layouts. */
  public interface Layouts {
    /** Throws {@link IllegalArgumentException} unless the layout can hold so many panes. */
    void check(String layout, int panes);
  }

  private final Path home;
  private final Layouts layouts;
  private final boolean foldersMayBeGone;

  /** With {@code foldersMayBeGone}, a missing folder is no error: the home stands in for it. */
  public WorkspaceReader(Path home, Layouts layouts, boolean foldersMayBeGone) {
    this.home = home;
    this.layouts = layouts;
    this.foldersMayBeGone = foldersMayBeGone;
  }

  /**
   * The workspace in a file, whose relative folders start from {@code base}.
   *
   * @throws ConfigException with the file, the line and the key
   */
  public Workspace read(Path file, Path base) {
    Value.Table table = SettingsFiles.toml(SettingsFiles.text(file), file);
    Section top = new Section(table, file, KEYS);
    top.number("version", VERSION, VERSION, VERSION);
    Path folder = folder(top, base);
    var workspace =
        new Workspace(
            line(top, "name"),
            folder,
            top.text("floor", Packs::profile).orElse(Profile.PERSONAL),
            top.sections("window", WINDOW_KEYS, window -> window(window, folder)));
    if (workspace.windows().isEmpty()) {
      throw top.error("window", "a workspace needs at least one [[window]]");
    }
    if (workspace.paneCount() > MOST_PANES) {
      throw top.error("window", "a workspace holds at most " + MOST_PANES + " panes");
    }
    return workspace;
  }

  private Workspace.Window window(Section window, Path above) {
    Path folder = folder(window, above);
    if (window.has("pane") && window.has("panes")) {
      throw window.error("panes", "give this or [[window.pane]], not both");
    }
    List<Workspace.Pane> listed =
        window.textsOrSections(
            window.has("pane") ? "pane" : "panes",
            run -> plain(folder, typable(run)),
            PANE_KEYS,
            pane -> pane(pane, folder));
    List<Workspace.Pane> panes = listed.isEmpty() ? List.of(plain(folder, "")) : listed;
    String layout =
        window
            .text("layout", text -> layout(Words.asSeen(text).toLowerCase(Locale.ROOT), panes))
            .orElse("");
    return new Workspace.Window(
        line(window, "name"),
        window.number("index", Workspace.NEXT_INDEX, 0, Integer.MAX_VALUE),
        layout,
        window.flag("focus"),
        panes);
  }

  private String layout(String text, List<Workspace.Pane> panes) {
    if (panes.stream().anyMatch(pane -> pane.split() != null)) {
      throw new IllegalArgumentException("give the window a layout or its panes a split, not both");
    }
    layouts.check(text, panes.size());
    return text;
  }

  private static Workspace.Pane plain(Path folder, String run) {
    var start = new Workspace.Start("", "", run, "");
    return new Workspace.Pane("", folder, start, null, Workspace.Pane.HALF, false);
  }

  private Workspace.Pane pane(Section pane, Path above) {
    String host = pane.text("host", WorkspaceReader::host).orElse("");
    if (pane.has("type") && (pane.has("run") || pane.has("host"))) {
      throw pane.error("type", "cannot go with run or host, which would get its keys");
    }
    if (pane.has("size") && !pane.has("split")) {
      throw pane.error("size", "needs a split: \"right\" or \"below\"");
    }
    String hostFolder = host.isEmpty() ? "" : line(pane, "folder");
    return new Workspace.Pane(
        line(pane, "title"),
        host.isEmpty() ? folder(pane, above) : above,
        new Workspace.Start(host, hostFolder, line(pane, "run"), line(pane, "type")),
        pane.text("split", word -> Words.parse(Workspace.Side.values(), word, "a side"))
            .orElse(null),
        pane.number("size", Workspace.Pane.HALF, 1, 99),
        pane.flag("focus"));
  }

  private Path folder(Section section, Path above) {
    return section.text("folder", text -> folder(text, above)).orElse(above);
  }

  private Path folder(String text, Path above) {
    boolean atHome = text.equals("~") || text.startsWith("~/");
    Path folder = (atHome ? Path.of(home + text.substring(1)) : above.resolve(text)).normalize();
    if (Files.isDirectory(folder) && Files.isExecutable(folder)) {
      return folder;
    }
    if (foldersMayBeGone) {
      return home;
    }
    throw new IllegalArgumentException(folder + " is not a folder that can be entered");
  }

  private static String host(String text) {
    if (!Workspace.isHost(text)) {
      throw new IllegalArgumentException(
          "expected a host or user@host; for options, use run = \"ssh …\"");
    }
    return text;
  }

  private static String line(Section section, String key) {
    return section.text(key, WorkspaceReader::typable).orElse("");
  }

  private static String typable(String text) {
    if (!Workspace.isTypable(text)) {
      throw new IllegalArgumentException("expected one line with no tab or control character");
    }
    return text;
  }
}
