package dev.gatemux.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The log as it stood at one moment, however it grows or rotates meanwhile. It takes no lock, and
 * reads in memory that is bounded by the longest line.
 */
public final class Snapshot implements Closeable {
  private static final int BUFFER = 1 << 16;
  static final int MAX_LINE = 1 << 28;

  /** One line; valid only during the call. {@code ended} is false if its line end is missing. */
  record Line(Path file, long number, byte[] bytes, int start, int end, boolean ended) {
    String where() {
      return file + ":" + number;
    }

    boolean startsWith(String ascii) {
      return new String(bytes, start, Math.min(end - start, ascii.length()), ISO_8859_1)
          .equals(ascii);
    }

    boolean endsWith(String ascii) {
      int from = Math.max(start, end - ascii.length());
      return new String(bytes, from, end - from, ISO_8859_1).equals(ascii);
    }
  }

  @FunctionalInterface
  interface Visitor {
    /** Returns whether to go on. */
    boolean visit(Line line) throws IOException;
  }

  record Part(Path path, FileChannel channel, long size) {}

  private final List<Part> parts = new ArrayList<>();
  private final boolean whole;

  private Snapshot(boolean whole) {
    this.whole = whole;
  }

  /** Every file of a log. One that was never written is empty. */
  public static Snapshot of(LogFolder log) throws IOException {
    while (true) {
      Snapshot snapshot = new Snapshot(true);
      List<Path> rotated = log.rotated();
      for (Path file : rotated) {
        snapshot.add(file);
      }
      try {
        snapshot.add(log.current());
      } catch (NoSuchFileException unwritten) {
        // Before the first record, and for a moment in each rotation.
      }
      if (rotated.equals(log.rotated())) {
        return snapshot;
      }
      snapshot.close();
    }
  }

  /** One file, which may carry on from an earlier one. */
  public static Snapshot ofFile(Path file) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new IOException(file + ": not a regular file");
    }
    Snapshot snapshot = new Snapshot(false);
    snapshot.add(file);
    return snapshot;
  }

  private void add(Path file) throws IOException {
    FileChannel channel = FileChannel.open(file);
    parts.add(new Part(file, channel, channel.size()));
  }

  /** Whether the chain has to start at its first record. */
  boolean whole() {
    return whole;
  }

  List<Part> parts() {
    return parts;
  }

  void read(Visitor visitor) throws IOException {
    for (Part part : parts) {
      if (!read(part, visitor)) {
        return;
      }
    }
  }

  private static boolean read(Part part, Visitor visitor) throws IOException {
    byte[] bytes = new byte[BUFFER];
    int filled = 0;
    long number = 0;
    for (long position = 0; position < part.size(); ) {
      if (filled >= MAX_LINE) {
        throw new IOException(part.path() + ":" + (number + 1) + ": too long to be a row");
      }
      if (filled == bytes.length) {
        bytes = Arrays.copyOf(bytes, bytes.length * 2);
      }
      int wanted = (int) Math.min(bytes.length - filled, part.size() - position);
      int count = part.channel().read(ByteBuffer.wrap(bytes, filled, wanted), position);
      if (count < 0) {
        break;
      }
      position += count;
      int start = 0;
      for (int i = filled; i < filled + count; i++) {
        if (bytes[i] == '\n') {
          if (!visitor.visit(new Line(part.path(), ++number, bytes, start, i, true))) {
            return false;
          }
          start = i + 1;
        }
      }
      filled += count - start;
      System.arraycopy(bytes, start, bytes, 0, filled);
    }
    return filled == 0 || visitor.visit(new Line(part.path(), number + 1, bytes, 0, filled, false));
  }

  @Override
  public void close() throws IOException {
    for (Part part : parts) {
      part.channel().close();
    }
  }
}
