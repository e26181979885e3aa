package dev.gatemux.gate.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Refuses a part of the system policy that anyone but the administrator could change. Behind a
 * link, that goes for every folder on the way too: whoever can rename one of them can swap the
 * rules for others.
 */
record Trust(int administrator) {
  private static final int GROUP_OR_OTHERS_WRITE = 0b000_010_010;

  /** In a folder with this bit, such as /tmp, only an entry's owner can rename it. */
  private static final int STICKY = 0b1_000_000_000;

  void require(Path path) {
    try {
      check(path, false);
      checkBehind(path);
    } catch (IOException e) {
      throw ConfigException.of(path, e);
    }
  }

  private void checkBehind(Path link) throws IOException {
    if (!Files.isSymbolicLink(link)) {
      return;
    }
    Path target = link.resolveSibling(Files.readSymbolicLink(link));
    checkBehind(target);
    for (Path folder = target.getParent(); folder != null; folder = folder.getParent()) {
      check(folder, !folder.equals(target.getParent()));
      checkBehind(folder);
    }
  }

  private void check(Path path, boolean onTheWay) throws IOException {
    int owner = (Integer) Files.getAttribute(path, "unix:uid");
    int mode = (Integer) Files.getAttribute(path, "unix:mode");
    if (owner != administrator && !(onTheWay && owner == 0)) {
      throw new ConfigException(
          path + ": refused, because root does not own it; fix it with: sudo chown root " + path);
    }
    if ((mode & GROUP_OR_OTHERS_WRITE) != 0 && !(onTheWay && (mode & STICKY) != 0)) {
      throw new ConfigException(
          path + ": refused, because others can write it; fix it with: sudo chmod go-w " + path);
    }
  }
}
