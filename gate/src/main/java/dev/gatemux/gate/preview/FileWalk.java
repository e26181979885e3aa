package dev.gatemux.gate.preview;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * Visits a tree, folders before their content. It follows no link, so a loop of links is only some
 * links, and it holds one open folder for each level, whatever their size. Paths keep their names'
 * bytes, UTF-8 or not. An interrupt ends it with an {@link InterruptedIOException}.
 */
public final class FileWalk {
  /** Each level holds two descriptors, and the panes need theirs. */
  static final int MAX_DEPTH = 200;

  /** Whatever a visitor throws ends the walk. */
  public interface Visitor {
    /** Says whether to go inside, if it is a folder. The root has depth 0. */
    boolean visit(Path path, BasicFileAttributes attributes, int depth) throws IOException;

    /** After the content of a folder that was entered. */
    default void leave(Path folder) throws IOException {}

    /** For a path that cannot be examined, or a folder that cannot be listed. */
    void unreadable(Path path, IOException why) throws IOException;
  }

  private FileWalk() {}

  public static void walk(Path root, Visitor visitor) throws IOException {
    walk(root, visitor, 0);
  }

  private static void walk(Path path, Visitor visitor, int depth) throws IOException {
    stopIfInterrupted();
    BasicFileAttributes attributes;
    try {
      attributes = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
    } catch (IOException e) {
      visitor.unreadable(path, e);
      return;
    }
    if (visitor.visit(path, attributes, depth) && attributes.isDirectory()) {
      enter(path, visitor, depth);
      visitor.leave(path);
    }
  }

  @SuppressWarnings("StreamResourceLeak") // Opened apart, to tell its faults from the visitor's.
  private static void enter(Path folder, Visitor visitor, int depth) throws IOException {
    if (depth == MAX_DEPTH) {
      visitor.unreadable(folder, new IOException("deeper than " + MAX_DEPTH + " folders"));
      return;
    }
    DirectoryStream<Path> entries;
    try {
      entries = Files.newDirectoryStream(folder);
    } catch (IOException e) {
      visitor.unreadable(folder, e);
      return;
    }
    try (entries) {
      for (Path entry : entries) {
        walk(entry, visitor, depth + 1);
      }
    } catch (DirectoryIteratorException e) {
      visitor.unreadable(folder, new IOException("its listing broke off", e));
    }
  }

  static void stopIfInterrupted() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("cancelled");
    }
  }
}
