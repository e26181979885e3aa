package dev.gatemux.gate.backup;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import dev.gatemux.gate.backup.Entry.Kind;
import dev.gatemux.gate.backup.Selection.Keep;
import dev.gatemux.gate.backup.Selection.Root;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.preview.Amounts;
import dev.gatemux.gate.preview.FileWalk;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Makes one backup: measures, checks the room, copies, and only then gives the folder its name.
 *
 * <p>All content goes into one file, so that a hundred thousand small files cost one flush. A large
 * file starts on a block boundary, which lets the file system share its blocks. Anything that
 * cannot be read fails the whole backup, and so does an interrupt of the thread.
 */
public final class Saving {
  static final String INDEX = "index";
  static final String DATA = "data";
  static final String NODES = "nodes";
  static final String END_OF_INDEX = "end";

  private static final long BLOCK = 4096;
  private static final long LARGE = 16 * BLOCK;
  private static final long STEP = 16L << 20;
  private static final long ROOM_PER_ENTRY = 256;

  /** Left free, so that the log and the line itself can still write. */
  private static final long SPARE_ROOM = 1L << 20;

  private static final long REPORT_INTERVAL = Duration.ofMillis(200).toNanos();

  private final Backups backups;
  private final Selection selection;
  private final Consumer<String> progress;
  private final Map<Object, Entry> families = new HashMap<>();
  private long reportedAt = System.nanoTime();
  private long allFiles;
  private long allBytes;
  private long files;
  private long bytes;
  private long nodes;

  private interface Each {
    void accept(Root root, Path path, BasicFileAttributes attributes) throws IOException;
  }

  /** {@code progress} hears a sentence now and then, on the saving thread. */
  public Saving(Backups backups, Map<String, String> environment, Consumer<String> progress) {
    this.backups = backups;
    this.selection = new Selection(environment);
    this.progress = progress;
  }

  /** Saves what a line in this folder is about to destroy. */
  public Backup save(Selection.Source source, String command, String folder) throws IOException {
    return save(source, command, folder, false);
  }

  Backup save(Selection.Source source, String command, String folder, boolean byRestore)
      throws IOException {
    source.addTo(selection);
    String id = Backups.newId();
    Path partial = makeFolder(id + Backups.PARTIAL);
    try {
      measure(partial);
      copy(partial);
      String holds = Backup.holds(files, bytes);
      for (int at = 0; at < selection.repositories.size(); at++) {
        GitState repository = selection.repositories.get(at);
        repository.save(partial, at, selection.environment);
        holds += repository.summary();
      }
      Instant time = backups.clock.instant();
      Backup backup = new Backup(id, time, command, folder, holds, byRestore, null);
      backups.describe(backup, partial);
      flush(partial);
      Files.move(partial, backups.place(backup));
      force(backups.folder);
      return backup;
    } catch (IOException | RuntimeException e) {
      // An interrupt would stop the tidying too.
      var _ = Thread.interrupted();
      Store.deleteTree(partial);
      throw e;
    }
  }

  private Path makeFolder(String name) throws IOException {
    try {
      return Store.privateFolder(Store.privateFolder(backups.folder).resolve(name));
    } catch (IOException e) {
      throw new IOException("cannot write in " + backups.folder + ": " + Reasons.of(e), e);
    }
  }

  private void measure(Path partial) throws IOException {
    Object store = Files.readAttributes(backups.folder, BasicFileAttributes.class).fileKey();
    long[] needed = {SPARE_ROOM};
    Set<Path> sources = new HashSet<>();
    walk(
        (root, path, attributes) -> {
          boolean content = root.keep() != Keep.MODE;
          if (content && store.equals(attributes.fileKey())) {
            throw new IOException("the backups themselves are kept inside " + root.path());
          }
          allFiles += attributes.isDirectory() ? 0 : 1;
          needed[0] += ROOM_PER_ENTRY;
          if (content && attributes.isRegularFile()) {
            allBytes += attributes.size();
            sources.add(root.path().resolveSibling("."));
          }
          report(() -> "Measuring the backup: " + Backup.holds(allFiles, allBytes));
        });
    long free = backups.disk.free(partial);
    if (needed[0] > free || (needed[0] + allBytes > free && !allShare(sources, partial))) {
      throw new IOException(
          "it needs %s of space, and %s has %s free"
              .formatted(Amounts.size(needed[0] + allBytes), backups.folder, Amounts.size(free)));
    }
  }

  private boolean allShare(Set<Path> sources, Path partial) throws IOException {
    for (Path source : sources) {
      if (!backups.disk.shares(source, partial)) {
        return false;
      }
    }
    return true;
  }

  private void copy(Path partial) throws IOException {
    Path nodeFolder = Store.privateFolder(partial.resolve(NODES));
    try (FileChannel data = Store.openPrivate(partial.resolve(DATA));
        Writer index =
            new BufferedWriter(
                new OutputStreamWriter(Store.createPrivate(partial.resolve(INDEX)), US_ASCII))) {
      walk(
          (root, path, attributes) -> {
            try {
              Entry entry = Entry.of(path);
              if (!entry.isSocket()) {
                index.write(store(root, entry, attributes, data, nodeFolder).line() + "\n");
              }
            } catch (IOException e) {
              throw new IOException("cannot copy " + path + ": " + Reasons.of(e), e);
            }
            files += attributes.isDirectory() ? 0 : 1;
            reportCopied();
          });
      for (Root root : selection.roots) {
        if (root.keep() == Keep.CONTENT_OR_ABSENCE
            && Files.notExists(root.path(), NOFOLLOW_LINKS)) {
          index.write(Entry.absent(root.path()).line() + "\n");
        }
      }
      index.write(END_OF_INDEX + "\n");
    }
  }

  private Entry store(
      Root root, Entry entry, BasicFileAttributes attributes, FileChannel data, Path nodeFolder)
      throws IOException {
    if (root.keep() == Keep.MODE) {
      return entry.stored(Kind.MODE, 0, 0);
    }
    if (entry.kind() == Kind.FOLDER || entry.isFifo()) {
      return entry;
    }
    if (entry.kind() == Kind.NODE) {
      Files.copy(entry.path(), nodeFolder.resolve(Long.toString(++nodes)), NOFOLLOW_LINKS);
      return entry.stored(Kind.NODE, nodes, 0);
    }
    Entry first = families.get(attributes.fileKey());
    if (first != null) {
      return entry.stored(Kind.FILE, first.at(), first.family());
    }
    boolean linked = (int) Files.getAttribute(entry.path(), "unix:nlink", NOFOLLOW_LINKS) > 1;
    Entry stored = entry.stored(Kind.FILE, append(entry, data), linked ? families.size() + 1 : 0);
    if (linked) {
      families.put(attributes.fileKey(), stored);
    }
    return stored;
  }

  /** Returns where the content starts. */
  private long append(Entry entry, FileChannel data) throws IOException {
    long end = data.position();
    long start = entry.size() < LARGE ? end : Math.ceilDiv(end, BLOCK) * BLOCK;
    data.position(start);
    try (FileChannel in = FileChannel.open(entry.path(), READ, NOFOLLOW_LINKS)) {
      for (long done = 0; done < entry.size(); ) {
        long count = backups.disk.copy(in, done, Math.min(STEP, entry.size() - done), data);
        if (count <= 0) {
          throw new IOException("it shrank while it was being copied");
        }
        done += count;
        bytes += count;
        reportCopied();
      }
    }
    Entry after = Entry.of(entry.path());
    // A log may grow meanwhile. A file that was rewritten in place would be saved torn.
    if (after.size() <= entry.size() && !after.modified().equals(entry.modified())) {
      throw new IOException("it changed while it was being copied");
    }
    return start;
  }

  private void walk(Each each) throws IOException {
    for (Root root : selection.roots) {
      if (Files.notExists(root.path(), NOFOLLOW_LINKS)) {
        continue;
      }
      FileWalk.walk(
          root.path(),
          new FileWalk.Visitor() {
            @Override
            public boolean visit(Path path, BasicFileAttributes attributes, int depth)
                throws IOException {
              each.accept(root, path, attributes);
              return root.tree();
            }

            @Override
            public void unreadable(Path path, IOException why) throws IOException {
              throw new IOException("cannot read " + path + ": " + Reasons.of(why), why);
            }
          });
    }
  }

  private void reportCopied() {
    report(
        () ->
            "Backing up: %s of %s, %s of %s"
                .formatted(
                    Amounts.number(files),
                    Amounts.count(allFiles, "file"),
                    Amounts.size(bytes),
                    Amounts.size(allBytes)));
  }

  private void report(Supplier<String> sentence) {
    if (System.nanoTime() - reportedAt >= REPORT_INTERVAL) {
      reportedAt = System.nanoTime();
      progress.accept(sentence.get());
    }
  }

  /** The originals are about to go, so the copy has to outlast a power cut. */
  private static void flush(Path folder) throws IOException {
    List<Path> parts;
    try (Stream<Path> all = Files.list(folder)) {
      parts = all.toList();
    }
    for (Path part : parts) {
      force(part);
    }
    force(folder);
  }

  private static void force(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }
}
