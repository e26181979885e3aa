package dev.gatemux.agents.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * What was at a path at one time.
 *
 * @param mode the permissions, or {@link #ANY_MODE} where they were not seen
 * @param content a file's fingerprint, a link's target in hex, or what identifies something unkept
 */
record State(Kind kind, int mode, String content) {
  static final int ANY_MODE = 010000;
  static final State ABSENT = new State(Kind.ABSENT, 0, "-");

  private static final int PERMISSIONS = 07777;

  enum Kind {
    ABSENT,
    FILE,
    FOLDER,
    LINK,
    /** Too large to copy, or a device or the like. A move of it can be undone, and no more. */
    UNKEPT
  }

  /** Follows no link. A file's content goes to {@code copy} as it is read. */
  static State of(Path path, OutputStream copy) throws IOException {
    if (!Files.exists(path, NOFOLLOW_LINKS)) {
      return ABSENT;
    }
    int mode = (int) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) & PERMISSIONS;
    if (Files.isSymbolicLink(path)) {
      byte[] target = Files.readSymbolicLink(path).toString().getBytes(UTF_8);
      return new State(Kind.LINK, 0, HexFormat.of().formatHex(target));
    }
    if (Files.isDirectory(path)) {
      return new State(Kind.FOLDER, mode, "-");
    }
    if (!Files.isRegularFile(path) || Files.size(path) > Checkpoints.MOST_BYTES) {
      return unkept(path);
    }
    try (InputStream in = Files.newInputStream(path)) {
      return new State(Kind.FILE, mode, fingerprint(in, copy));
    }
  }

  static State of(Path path) throws IOException {
    return of(path, OutputStream.nullOutputStream());
  }

  /** A rename within one file system keeps this identity. */
  static State unkept(Path path) throws IOException {
    if (!Files.exists(path, NOFOLLOW_LINKS)) {
      return ABSENT;
    }
    Map<String, Object> now = Files.readAttributes(path, "unix:ino,size", NOFOLLOW_LINKS);
    return new State(Kind.UNKEPT, 0, now.get("ino") + "-" + now.get("size"));
  }

  static State holding(byte[] content, int mode) {
    try {
      InputStream in = new ByteArrayInputStream(content);
      return new State(Kind.FILE, mode, fingerprint(in, OutputStream.nullOutputStream()));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /**
   * Two checksums and the length. They guard against accident only, and unlike a digest they load
   * no security provider, which a hook call has no time for.
   */
  private static String fingerprint(InputStream in, OutputStream copy) throws IOException {
    CheckedInputStream one = new CheckedInputStream(in, new CRC32());
    CheckedInputStream two = new CheckedInputStream(one, new CRC32C());
    long size = two.transferTo(copy);
    long sums = one.getChecksum().getValue() << Integer.SIZE | two.getChecksum().getValue();
    return HexFormat.of().toHexDigits(sums) + "-" + size;
  }

  boolean is(Kind other) {
    return kind == other;
  }

  boolean sameContent(State other) {
    return kind == other.kind && content.equals(other.content);
  }

  boolean same(State other) {
    return sameContent(other) && (mode == other.mode || mode == ANY_MODE || other.mode == ANY_MODE);
  }

  /** Of a file. */
  long size() {
    return Long.parseLong(content.substring(content.indexOf('-') + 1));
  }

  Path target() {
    return Path.of(new String(HexFormat.of().parseHex(content), UTF_8));
  }
}
