package dev.gatemux.gate.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.toml.Toml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes a live session's workspace, leaving out whatever a reader would assume. */
public final class WorkspaceWriter {
  private final StringBuilder out = new StringBuilder();
  private final Path home;

  private WorkspaceWriter(Path home) {
    this.home = home;
  }

  /**
   * Puts the whole file in place in one step, readable by its owner alone.
   *
   * @throws java.nio.file.FileAlreadyExistsException if there is one, unless {@code replace}
   */
  public static void save(Workspace workspace, Path home, Path file, boolean replace)
      throws IOException {
    byte[] text = new WorkspaceWriter(home).text(workspace).getBytes(UTF_8);
    Path draft = Files.createTempFile(requireNonNull(file.getParent()), ".save", ".new");
    try {
      Files.write(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      if (replace) {
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } else {
        Files.move(draft, file);
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private String text(Workspace workspace) {
    out.append("version = ").append(WorkspaceReader.VERSION).append('\n');
    put("name", workspace.name());
    put("folder", spelled(workspace.folder()));
    put("floor", workspace.floor() == Profile.PERSONAL ? "" : workspace.floor().word());
    for (Workspace.Window window : workspace.windows()) {
      out.append("\n[[window]]\n");
      put("name", window.name());
      if (window.index() != Workspace.NEXT_INDEX) {
        out.append("index = ").append(window.index()).append('\n');
      }
      put("layout", window.layout());
      focus(window.focus());
      window.panes().forEach(pane -> pane(pane, workspace.folder()));
    }
    return out.toString();
  }

  private void pane(Workspace.Pane pane, Path above) {
    Workspace.Start start = pane.start();
    out.append("\n[[window.pane]]\n");
    put("title", pane.title());
    put("host", start.host());
    if (start.host().isEmpty() && !pane.folder().equals(above)) {
      boolean below = pane.folder().startsWith(above) && !above.equals(home);
      String relative = "./" + above.relativize(pane.folder());
      put("folder", below ? relative : spelled(pane.folder()));
    }
    put("run", start.run());
    put("type", start.type());
    focus(pane.focus());
  }

  private String spelled(Path folder) {
    if (folder.equals(home)) {
      return "~";
    }
    return folder.startsWith(home) ? "~/" + home.relativize(folder) : folder.toString();
  }

  private void put(String key, String value) {
    if (!value.isEmpty()) {
      out.append(key).append(" = ").append(Toml.quote(value)).append('\n');
    }
  }

  private void focus(boolean on) {
    out.append(on ? "focus = true\n" : "");
  }
}
