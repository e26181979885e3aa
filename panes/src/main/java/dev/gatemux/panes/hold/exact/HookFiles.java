package dev.gatemux.panes.hold.exact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/**
 * Puts the hooks where a shell can read them. A folder is named for its content, so servers of
 * different versions never disturb each other, and what a cleaner has removed is written again.
 */
public final class HookFiles {
  /** A folder that only the user can write to, made if it is missing. */
  @FunctionalInterface
  public interface Folder {
    Path get() throws IOException;
  }

  private final Folder folder;

  public HookFiles(Folder folder) {
    this.folder = folder;
  }

  Path write(String shell, String name) throws IOException {
    String script;
    try (InputStream in = HookFiles.class.getResourceAsStream("hook." + shell)) {
      script =
          new String(Objects.requireNonNull(in).readAllBytes(), UTF_8)
              .replace("@IMPLICIT@", String.join(" ", Inquiry.IMPLICIT));
    }
    Path home = folder.get().resolve("hooks/" + Integer.toHexString(script.hashCode()));
    Path file = home.resolve(name);
    // After a power cut, a file may be there with nothing in it.
    if (file.toFile().length() != script.getBytes(UTF_8).length) {
      Path draft = Files.createDirectories(home).resolve("draft-" + ProcessHandle.current().pid());
      Files.move(Files.writeString(draft, script), file, StandardCopyOption.ATOMIC_MOVE);
    }
    return file;
  }
}
