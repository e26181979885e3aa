package dev.gatemux.gate.config;

import static java.util.Objects.requireNonNull;

import dev.gatemux.gate.place.OwnFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Changes a settings file in one step, so that a reader sees the old file or the new one. */
final class Edit {
  private static final String NEW_FILE = "version = 1\n";

  private Edit() {}

  /**
   * Applies the change, and returns whether it changed anything. Two edits at once take turns, so
   * that neither is lost.
   *
   * @param permissions those of the file if it is new, such as {@code rw-------}
   * @param check throws if a text is not a valid file of this kind
   */
  static boolean apply(
      Path file, String permissions, Consumer<String> check, UnaryOperator<String> change) {
    try {
      Path folder = OwnFiles.folder(requireNonNull(file.getParent()));
      try (FileChannel turn =
              OwnFiles.open(
                  folder.resolve(".edit.lock"),
                  StandardOpenOption.CREATE,
                  StandardOpenOption.WRITE);
          FileLock _ = turn.lock()) {
        boolean exists = SettingsFiles.exists(file);
        String before = exists ? SettingsFiles.text(file) : NEW_FILE;
        check.accept(before);
        String after = change.apply(before);
        if (after.equals(before)) {
          return false;
        }
        check.accept(after);
        if (exists) {
          // A config kept among dotfiles is a link, and stays one.
          save(file.toRealPath(), after, Files.getPosixFilePermissions(file));
        } else {
          save(file, after, PosixFilePermissions.fromString(permissions));
        }
        return true;
      }
    } catch (IOException e) {
      throw ConfigException.of(file, e);
    }
  }

  static void save(Path target, String text, Set<PosixFilePermission> permissions)
      throws IOException {
    Path draft = Files.createTempFile(requireNonNull(target.getParent()), ".edit", ".new");
    try {
      Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.setPosixFilePermissions(draft, permissions);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
