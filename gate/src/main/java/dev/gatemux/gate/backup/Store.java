package dev.gatemux.gate.backup;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.gatemux.gate.place.OwnFiles;
import dev.gatemux.gate.preview.FileWalk;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.DateTimeException;
import java.util.Properties;
import java.util.function.Function;

/** How copies of a user's files are kept in the state folder, by backups and checkpoints alike. */
public final class Store {
  private static final String ABOUT = "about";

  private Store() {}

  /** Writes the description of a folder of copies, with the version of its format. */
  public static void describe(Path place, String format, String title, Properties about)
      throws IOException {
    about.setProperty("format", format);
    try (OutputStream out = createPrivate(place.resolve(ABOUT))) {
      about.store(out, title);
    }
  }

  /** Reads a description, if it is in the format that {@code reader} knows. */
  public static <T> T description(Path place, String format, Function<Properties, T> reader)
      throws IOException {
    Properties about = new Properties();
    try (InputStream in = Files.newInputStream(place.resolve(ABOUT))) {
      about.load(in);
      String found = about.getProperty("format", "unknown");
      if (!found.equals(format)) {
        throw new IOException("its format is " + found + ", and this gatemux reads " + format);
      }
      return reader.apply(about);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new IOException("its description is damaged", e);
    }
  }

  public static Path privateFolder(Path path) throws IOException {
    return Files.setPosixFilePermissions(
        OwnFiles.folder(path), PosixFilePermissions.fromString("rwx------"));
  }

  static FileChannel openPrivate(Path file) throws IOException {
    return OwnFiles.open(file, CREATE_NEW, WRITE);
  }

  public static OutputStream createPrivate(Path file) throws IOException {
    return Channels.newOutputStream(openPrivate(file));
  }

  public static void deleteTree(Path root) throws IOException {
    if (Files.notExists(root, NOFOLLOW_LINKS)) {
      return;
    }
    FileWalk.walk(
        root,
        new FileWalk.Visitor() {
          @Override
          public boolean visit(Path path, BasicFileAttributes attributes, int depth)
              throws IOException {
            if (!attributes.isDirectory()) {
              Files.delete(path);
            }
            return true;
          }

          @Override
          public void leave(Path emptied) throws IOException {
            Files.delete(emptied);
          }

          @Override
          public void unreadable(Path path, IOException why) throws IOException {
            throw why;
          }
        });
  }

  /** A path's own bytes, as one word of ASCII. */
  public static String spell(Path path) {
    return path.toUri().getRawPath();
  }

  public static Path spelled(String word) {
    return Path.of(URI.create("file://" + word));
  }
}
