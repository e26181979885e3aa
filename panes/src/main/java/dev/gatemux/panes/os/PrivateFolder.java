package dev.gatemux.panes.os;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.attribute.PosixFilePermissions.asFileAttribute;

import dev.gatemux.gate.config.Machine;
import dev.gatemux.gate.config.Reasons;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/** A folder that only this user can enter, in a place such as /tmp where anyone can make one. */
public final class PrivateFolder {
  private PrivateFolder() {}

  /** The user whom this process acts as. */
  public static int user() {
    return Machine.user();
  }

  /** Makes the folder if it is missing, and refuses one that is not this user's alone. */
  public static Path ensure(Path folder) throws IOException {
    try {
      Files.createDirectory(folder, asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (FileAlreadyExistsException usual) {
      // It is checked like a new one.
    } catch (IOException e) {
      throw new IOException("cannot make " + folder + ": " + Reasons.of(e), e);
    }
    Map<String, Object> found =
        Files.readAttributes(folder, "unix:uid,mode,isDirectory", NOFOLLOW_LINKS);
    if (!(found.get("isDirectory") instanceof Boolean directory && directory)) {
      throw new IOException(folder + " is not a folder; remove it, or set GATEMUX_TMPDIR");
    }
    if (!(found.get("uid") instanceof Integer owner && owner == user())) {
      throw new IOException(folder + " belongs to another user; set GATEMUX_TMPDIR");
    }
    if (!(found.get("mode") instanceof Integer mode && (mode & 0077) == 0)) {
      throw new IOException(folder + " is open to other users; remove it, or chmod 700 it");
    }
    return folder;
  }
}
