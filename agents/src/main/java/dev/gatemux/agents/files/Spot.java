package dev.gatemux.agents.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.preview.Amounts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A place in the file system, named without links, whether or not anything is there.
 *
 * <p>Minutes may pass between judging a path and acting on it. So every act reaches the place one
 * open folder at a time and follows no link: a link that has appeared since is an error, and never
 * a way to some other file.
 */
public record Spot(Path path) {
  /** The kernel's own limit. */
  private static final int MOST_LINKS = 40;

  /** Where an absolute path leads. Without {@code followLast}, the spot may itself hold a link. */
  public static Spot of(Path given, boolean followLast) throws IOException {
    Deque<Path> names = new ArrayDeque<>();
    given.forEach(names::add);
    Path here = Path.of("/");
    for (int links = 0; !names.isEmpty(); ) {
      Path next = here.resolve(names.remove()).normalize();
      if ((followLast || !names.isEmpty()) && Files.isSymbolicLink(next)) {
        if (++links > MOST_LINKS) {
          throw new FileSystemException(given.toString(), null, "its links form a loop");
        }
        Path target = here.resolve(Files.readSymbolicLink(next));
        for (int i = target.getNameCount() - 1; i >= 0; i--) {
          names.push(target.getName(i));
        }
        next = Path.of("/");
      } else if (!names.isEmpty() && Files.exists(next) && !Files.isDirectory(next)) {
        throw new NotDirectoryException(given.toString());
      }
      here = next;
    }
    return new Spot(here);
  }

  /** What is there now, if anything. */
  public @Nullable PosixFileAttributes look() throws IOException {
    try {
      return attributes();
    } catch (NoSuchFileException absent) {
      return null;
    }
  }

  /** What is there now, which must be something. */
  public PosixFileAttributes attributes() throws IOException {
    return Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS);
  }

  /** The whole of a regular file. Anything else is left unopened, as opening a FIFO would block. */
  public byte[] read(int mostBytes) throws IOException {
    PosixFileAttributes file = attributes();
    if (!file.isRegularFile()) {
      throw notAFile();
    }
    if (file.size() <= mostBytes) {
      try (var folder = open(folder(), false);
          InputStream in =
              Channels.newInputStream(
                  folder.newByteChannel(name(), Set.of(READ, NOFOLLOW_LINKS)))) {
        // A file may be growing, and those in /proc give their size as 0.
        byte[] bytes = in.readNBytes(mostBytes + 1);
        if (bytes.length <= mostBytes) {
          return bytes;
        }
      }
    }
    throw problem("is too large: the limit is " + Amounts.size(mostBytes));
  }

  /** Whether it is a folder with something in it. */
  public boolean holdsEntries() throws IOException {
    if (!attributes().isDirectory()) {
      return false;
    }
    try (var folder = open(path, false)) {
      return folder.iterator().hasNext();
    }
  }

  /** In a word or two, what is there. */
  String kind() throws IOException {
    return switch ((int) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) >> 12) {
      case 0x1 -> "FIFO";
      case 0x4 -> "folder";
      case 0x8 -> "file";
      case 0xA -> "link";
      case 0xC -> "socket";
      default -> "device";
    };
  }

  /**
   * Makes or replaces a file in one step, so that a reader or a crash sees all of the old content
   * or all of the new. Missing folders are made. A file keeps its permissions, owner and group.
   */
  public void write(byte[] bytes) throws IOException {
    PosixFileAttributes old = look();
    if (old != null && !old.isRegularFile()) {
      throw notAFile();
    }
    if (old != null && !Files.isWritable(path)) {
      throw new AccessDeniedException(path.toString());
    }
    Set<PosixFilePermission> atFirst =
        PosixFilePermissions.fromString(old == null ? "rw-rw-rw-" : "rw-------");
    Path draft = Path.of(".gatemux-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    try (var folder = open(folder(), true);
        FileChannel file =
            (FileChannel)
                folder.newByteChannel(
                    draft,
                    Set.of(CREATE_NEW, WRITE),
                    PosixFilePermissions.asFileAttribute(atFirst))) {
      try {
        Channels.newOutputStream(file).write(bytes);
        if (old != null) {
          inherit(old, folder.getFileAttributeView(draft, PosixFileAttributeView.class));
          file.force(false);
        }
        folder.move(draft, folder, name());
      } catch (IOException e) {
        folder.deleteFile(draft);
        throw e;
      }
    } catch (IOException e) {
      // The draft's name would mean nothing to the agent.
      throw problem(Reasons.of(e));
    }
  }

  private void inherit(PosixFileAttributes old, PosixFileAttributeView draft) throws IOException {
    PosixFileAttributes fresh = draft.readAttributes();
    if (!fresh.owner().equals(old.owner()) || !fresh.group().equals(old.group())) {
      try {
        draft.setOwner(old.owner());
        draft.setGroup(old.group());
      } catch (FileSystemException denied) {
        throw problem(
            "belongs to " + old.owner() + ":" + old.group() + ", which a write would lose");
      }
    }
    draft.setPermissions(old.permissions());
  }

  /** Deletes a file, a link or an empty folder. */
  public void delete() throws IOException {
    try (var folder = open(folder(), false)) {
      if (attributes().isDirectory()) {
        folder.deleteDirectory(name());
      } else {
        folder.deleteFile(name());
      }
    }
  }

  /** Renames what is here, making missing folders. The caller sees to it that the place is free. */
  public void moveTo(Spot place) throws IOException {
    try (var from = open(folder(), false);
        var to = open(place.folder(), true)) {
      from.move(name(), to, place.name());
    } catch (AtomicMoveNotSupportedException e) {
      throw place.problem("is on another file system; move it with a command");
    }
  }

  public FileSystemException notAFile() throws IOException {
    return problem("is a " + kind() + ", not a regular file");
  }

  public FileSystemException problem(String reason) {
    return new FileSystemException(path.toString(), null, reason);
  }

  private Path folder() throws IOException {
    Path folder = path.getParent();
    if (folder == null) {
      throw problem("is the root folder");
    }
    return folder;
  }

  private Path name() {
    return requireNonNull(path.getFileName());
  }

  /** The descent starts below any folder that may be entered but not opened, as /home can be. */
  @SuppressWarnings("StreamResourceLeak") // The caller closes it.
  private static SecureDirectoryStream<Path> open(Path folder, boolean make) throws IOException {
    Path above = folder.getParent();
    boolean missing = make && Files.notExists(folder, NOFOLLOW_LINKS);
    if (above == null || (!missing && !Files.isReadable(above))) {
      return (SecureDirectoryStream<Path>) Files.newDirectoryStream(folder);
    }
    try (var parent = open(above, make)) {
      if (missing) {
        Files.createDirectory(folder);
      }
      return parent.newDirectoryStream(requireNonNull(folder.getFileName()), NOFOLLOW_LINKS);
    }
  }
}
