package dev.gatemux.agents.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gatemux.gate.backup.Store;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;

/**
 * What was at a path at one time.
 *
 * @param mode the permissions, or {@link #ANY_MODE} where they were not seen
 * @param content a file's SHA-256, a link's target in hex, or what identifies something unkept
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
    MessageDigest digest = sha256();
    try (InputStream in = new DigestInputStream(Files.newInputStream(path), digest)) {
      in.transferTo(copy);
    }
    return new State(Kind.FILE, mode, HexFormat.of().formatHex(digest.digest()));
  }

  static State of(Path path) throws IOException {
    return of(path, OutputStream.nullOutputStream());
  }

  /** A rename within one file system keeps this identity. */
  static State unkept(Path path) throws IOException {
    Map<String, Object> now = Files.readAttributes(path, "unix:dev,ino", NOFOLLOW_LINKS);
    return new State(Kind.UNKEPT, 0, now.get("dev") + "." + now.get("ino"));
  }

  static State holding(byte[] content) {
    return new State(Kind.FILE, ANY_MODE, HexFormat.of().formatHex(sha256().digest(content)));
  }

  boolean same(State other) {
    return kind == other.kind
        && content.equals(other.content)
        && (mode == other.mode || mode == ANY_MODE || other.mode == ANY_MODE);
  }

  Path target() {
    return Path.of(new String(HexFormat.of().parseHex(content), UTF_8));
  }

  String words(Path path) {
    String name = kind.name().toLowerCase(Locale.ROOT);
    return String.join(" ", name, Integer.toOctalString(mode), content, Store.spell(path));
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
