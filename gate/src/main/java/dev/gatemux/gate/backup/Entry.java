package dev.gatemux.gate.backup;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;

/**
 * One line of a backup's index.
 *
 * @param mode with the bits of the file's type
 * @param at for a file, where its content starts; for a node, its number
 * @param family the same for hard links to one file, and otherwise 0
 */
record Entry(
    Kind kind,
    int mode,
    int user,
    int group,
    Instant modified,
    long size,
    long at,
    long family,
    Path path) {

  private static final int TYPE = 0170000;
  private static final int FIFO = 0010000;
  private static final int FOLDER = 0040000;
  private static final int FILE = 0100000;
  private static final int LINK = 0120000;
  private static final int SOCKET = 0140000;

  enum Kind {
    FILE,
    FOLDER,
    /** A symbolic link or device, which is kept as itself; or a FIFO, which has no content. */
    NODE,
    /** Only the mode and owner are kept. */
    MODE,
    /** Nothing was there, and what appears would spoil the rest, as a newer SQLite log does. */
    ABSENT
  }

  /** A path as it is now, without following a link. */
  static Entry of(Path path) throws IOException {
    Map<String, Object> now =
        Files.readAttributes(path, "unix:mode,uid,gid,size,lastModifiedTime", NOFOLLOW_LINKS);
    int mode = (int) now.getOrDefault("mode", 0);
    return new Entry(
        switch (mode & TYPE) {
          case FOLDER -> Kind.FOLDER;
          case FILE -> Kind.FILE;
          default -> Kind.NODE;
        },
        mode,
        (int) now.getOrDefault("uid", 0),
        (int) now.getOrDefault("gid", 0),
        ((FileTime) now.getOrDefault("lastModifiedTime", FileTime.fromMillis(0))).toInstant(),
        (long) now.getOrDefault("size", 0L),
        0,
        0,
        path);
  }

  static Entry absent(Path path) {
    return new Entry(Kind.ABSENT, 0, 0, 0, Instant.EPOCH, 0, 0, 0, path);
  }

  Entry stored(Kind as, long where, long inFamily) {
    return new Entry(as, mode, user, group, modified, size, where, inFamily, path);
  }

  boolean isLink() {
    return (mode & TYPE) == LINK;
  }

  boolean isFifo() {
    return (mode & TYPE) == FIFO;
  }

  boolean isSocket() {
    return (mode & TYPE) == SOCKET;
  }

  int permissions() {
    return mode & ~TYPE;
  }

  boolean sameType(Entry other) {
    return (mode & TYPE) == (other.mode & TYPE);
  }

  boolean sameAccess(Entry other) {
    return mode == other.mode && user == other.user && group == other.group;
  }

  String line() {
    return String.join(
        " ",
        kind.name().toLowerCase(Locale.ROOT),
        Integer.toOctalString(mode),
        user + " " + group + " " + modified + " " + size + " " + at + " " + family,
        Store.spell(path));
  }

  static Entry parse(String line) throws IOException {
    String[] field = line.split(" ", -1);
    try {
      return new Entry(
          Kind.valueOf(field[0].toUpperCase(Locale.ROOT)),
          Integer.parseInt(field[1], 8),
          Integer.parseInt(field[2]),
          Integer.parseInt(field[3]),
          Instant.parse(field[4]),
          Long.parseLong(field[5]),
          Long.parseLong(field[6]),
          Long.parseLong(field[7]),
          Store.spelled(field[8]));
    } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException e) {
      throw new IOException("its index is damaged", e);
    }
  }
}
