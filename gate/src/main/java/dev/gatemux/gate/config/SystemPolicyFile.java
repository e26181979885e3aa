package dev.gatemux.gate.config;

import dev.gatemux.gate.risk.NeverGroup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** Edits the administrator's {@code policy.toml}, which only root can. */
public final class SystemPolicyFile {
  private final Path folder;
  private final Path file;

  public SystemPolicyFile(Folders folders) {
    this.folder = folders.system();
    this.file = folders.systemPolicy();
  }

  /** Takes a built-in group off Never allowed. Returns whether it was still on. */
  public boolean lift(NeverGroup group) {
    try {
      if (!SettingsFiles.exists(folder)) {
        // Whatever root's umask is, every user has to read it and none may write it.
        Files.setPosixFilePermissions(
            Files.createDirectory(folder), PosixFilePermissions.fromString("rwxr-xr-x"));
      }
    } catch (IOException e) {
      throw ConfigException.of(folder, e);
    }
    return Edit.apply(
        file,
        "rw-r--r--",
        this::lifted,
        text ->
            lifted(text).contains(group)
                ? text
                : new Draft(text, file).withText("lift-never", group.word()).text());
  }

  private List<NeverGroup> lifted(String text) {
    return SettingsFiles.lifted(SettingsFiles.system(text, file));
  }
}
