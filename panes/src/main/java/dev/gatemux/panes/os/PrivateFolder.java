package dev.gatemux.panes.os;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A folder that only this user can enter, in a place such as /tmp where anyone can make one. */
public final class PrivateFolder {
  private static final int EEXIST = 17;

  private PrivateFolder() {}

  /** The user whom this process acts as. */
  public static int user() {
    return Libc.function("geteuid").call();
  }

  /** Makes the folder if it is missing, and refuses one that is not this user's alone. */
  public static Path ensure(Path folder) throws IOException {
    try (Memory name = Memory.of(folder.toString())) {
      int result = Libc.function("mkdir").call(name.address(), 0700);
      if (result != -EEXIST) {
        Libc.check(result, "cannot make " + folder);
      }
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
