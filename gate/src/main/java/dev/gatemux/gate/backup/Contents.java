package dev.gatemux.gate.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gatemux.gate.backup.Entry.Kind;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** The saved files of one backup, for reading. */
final class Contents implements Closeable {
  private static final int CHUNK = 1 << 16;

  private final Path place;
  private final Disk disk;
  private final FileChannel data;

  Contents(Path place, Disk disk) throws IOException {
    this.place = place;
    this.disk = disk;
    data = FileChannel.open(place.resolve(Saving.DATA));
  }

  /** Fails unless all that the index names is there. */
  List<Entry> entries() throws IOException {
    List<String> lines = Files.readAllLines(place.resolve(Saving.INDEX), ISO_8859_1);
    if (lines.isEmpty() || !lines.getLast().equals(Saving.END_OF_INDEX)) {
      throw new IOException("its index is cut short");
    }
    long size = data.size();
    List<Entry> entries = new ArrayList<>();
    for (String line : lines.subList(0, lines.size() - 1)) {
      Entry entry = Entry.parse(line);
      if ((entry.kind() == Kind.FILE && entry.at() + entry.size() > size)
          || (entry.kind() == Kind.NODE
              && !entry.isFifo()
              && Files.notExists(node(entry), NOFOLLOW_LINKS))) {
        throw new IOException("the content of " + entry.path() + " is missing from it");
      }
      entries.add(entry);
    }
    return entries;
  }

  /** Whether a path of the same type has the saved content now. */
  boolean matches(Entry entry, Entry now) throws IOException {
    if (entry.kind() == Kind.NODE) {
      return !entry.isLink()
          || Files.readSymbolicLink(node(entry)).equals(Files.readSymbolicLink(now.path()));
    }
    if (entry.size() != now.size()) {
      return false;
    }
    InputStream saved = Channels.newInputStream(data.position(entry.at()));
    try (InputStream present = Files.newInputStream(now.path())) {
      for (long left = entry.size(); left > 0; left -= CHUNK) {
        int count = (int) Math.min(CHUNK, left);
        if (!Arrays.equals(saved.readNBytes(count), present.readNBytes(count))) {
          return false;
        }
      }
      return true;
    } catch (AccessDeniedException closed) {
      return false;
    }
  }

  void extract(Entry entry, Path to) throws IOException {
    if (entry.isFifo()) {
      makeFifo(to);
      return;
    }
    if (entry.kind() == Kind.NODE) {
      Files.copy(node(entry), to, NOFOLLOW_LINKS);
      return;
    }
    try (FileChannel out = Store.openPrivate(to)) {
      for (long done = 0; done < entry.size(); ) {
        long count = disk.copy(data, entry.at() + done, entry.size() - done, out);
        if (count <= 0) {
          throw new IOException("the backup is cut short");
        }
        done += count;
      }
    }
  }

  @Override
  public void close() throws IOException {
    data.close();
  }

  /** Java can neither make a FIFO nor hand a program a name that is not UTF-8. */
  private static void makeFifo(Path path) throws IOException {
    String octal =
        Pattern.compile("%(..)")
            .matcher(Store.spell(path))
            .replaceAll(hex -> "\\\\%03o".formatted(Integer.parseInt(hex.group(1), 16)));
    Process mkfifo =
        new ProcessBuilder("sh", "-c", "mkfifo -m 600 \"$(printf \"$0\")\"", octal).start();
    if (mkfifo.onExit().join().exitValue() != 0) {
      throw new IOException("mkfifo failed");
    }
  }

  private Path node(Entry entry) {
    return place.resolve(Saving.NODES).resolve(Long.toString(entry.at()));
  }
}
