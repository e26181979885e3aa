package dev.gatemux.audit;

import static java.util.Objects.requireNonNull;

import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.passage.Recorder;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.place.OwnFiles;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Appends to the log. Any number of processes, each with one of these, may share a folder.
 *
 * <p>A writer takes the lock, and looks at the file's identity and size. If they are as it left
 * them, it knows the chain's head and adds its record with one write. Otherwise someone else has
 * written, rotated or been cut short, and it reads the head from the file's end. Nothing is ever
 * overwritten, and no file is touched before the first record.
 *
 * <p>The lock is on a file of its own because POSIX drops a process's locks on a file whenever that
 * process closes any descriptor of it, as a reader does.
 */
public final class AuditLog implements Recorder, Closeable {
  private static final long ROTATE_AT_BYTES = 64L << 20;

  /** A writer that was stopped while it held the lock must not stop the gate. */
  private static final Duration LOCK_WAIT = Duration.ofSeconds(2);

  private static final long LOCK_RETRY_NANOS = 100_000;

  private static final Set<PosixFilePermission> OWN_FILE =
      PosixFilePermissions.fromString("rw-------");

  /** Where the bytes go; tests put a failing disk here. */
  @FunctionalInterface
  interface Disk {
    void write(FileChannel file, ByteBuffer bytes, boolean durable) throws IOException;
  }

  private final LogFolder files;
  private final long rotateAt;
  private final Disk disk;
  private @Nullable FileChannel lock;
  private @Nullable FileChannel file;
  private @Nullable Object fileKey;
  private long size;
  private Link head = Link.ORIGIN;
  private boolean lockWasStuck;

  public AuditLog(Path folder) {
    this(folder, ROTATE_AT_BYTES, AuditLog::write);
  }

  /** {@code copies} gets the lines of each write once they are in the file, and must not block. */
  public AuditLog(Path folder, Consumer<byte[]> copies) {
    this(
        folder,
        ROTATE_AT_BYTES,
        (file, bytes, durable) -> {
          byte[] lines = new byte[bytes.remaining()];
          bytes.get(bytes.position(), lines);
          write(file, bytes, durable);
          copies.accept(lines);
        });
  }

  AuditLog(Path folder, long rotateAt, Disk disk) {
    this.files = new LogFolder(folder);
    this.rotateAt = rotateAt;
    this.disk = disk;
  }

  /** Loads what a first record needs, and writes nothing. */
  public static void prepare() {
    try {
      Link.ORIGIN.append("", Instant.EPOCH, _ -> {}, new ByteArrayOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void write(FileChannel file, ByteBuffer bytes, boolean durable) throws IOException {
    while (bytes.hasRemaining()) {
      file.write(bytes);
    }
    if (durable) {
      file.force(false);
    }
  }

  @Override
  public long append(Row row, boolean durable) throws IOException {
    String command = masked(row.command());
    return append(
        row.kind() == Row.Kind.COMMAND ? "command" : "change",
        row.time(),
        durable,
        json -> {
          json.writeStringField("command", command);
          json.writeStringField("tier", row.tier().word());
          json.writeStringField("outcome", row.outcome().word());
          json.writeStringField("author", row.author().word());
          json.writeStringField("host", row.host());
          json.writeStringField("folder", row.folder());
          json.writeStringField("profile", row.profile().word());
          json.writeStringField("decidedBy", row.decidedBy());
          json.writeFieldName("rules");
          json.writeArray(row.rules().toArray(new String[0]), 0, row.rules().size());
          Row.Agent by = row.agent();
          if (by != null) {
            new LoggedRow.Agent(by.name(), by.tool(), by.toolClass().word(), by.project(), by.how())
                .write(json);
          }
        });
  }

  /** Rows wait their turn, so one that could never be written would stop all behind it. */
  private static String masked(String command) {
    try {
      return Secrets.mask(command);
    } catch (RuntimeException | StackOverflowError fault) {
      return "*** (withheld, as its secrets could not be masked)";
    }
  }

  @Override
  public void appendExit(long row, Instant time, int code) throws IOException {
    append(
        "exit",
        time,
        false,
        json -> {
          json.writeNumberField("of", row);
          json.writeNumberField("exit", code);
        });
  }

  private synchronized long append(String kind, Instant time, boolean durable, Json.Fields fields)
      throws IOException {
    try (FileLock _ = takeTurn()) {
      ByteArrayOutputStream out = new ByteArrayOutputStream(640);
      Link last = size < rotateAt && isAsLeft() ? head : catchUp(time, out);
      last = last.append(kind, time, fields, out);
      disk.write(requireNonNull(file), ByteBuffer.wrap(out.toByteArray()), durable);
      size += out.size();
      head = last;
      return last.seq();
    } catch (IOException e) {
      close();
      throw new IOException(files.current() + ": " + Reasons.of(e), e);
    }
  }

  private FileLock takeTurn() throws IOException {
    // If the folder was removed, other writers are by now locking a new file.
    if (lock == null || !isAsLeft()) {
      openLock();
    }
    long deadline = System.nanoTime() + (lockWasStuck ? 0 : LOCK_WAIT.toNanos());
    while (true) {
      FileLock turn = requireNonNull(lock).tryLock();
      lockWasStuck = turn == null;
      if (turn != null) {
        return turn;
      }
      if (System.nanoTime() - deadline >= 0) {
        throw new IOException("another process has held " + files.lock() + " for too long");
      }
      LockSupport.parkNanos(LOCK_RETRY_NANOS);
    }
  }

  private void openLock() throws IOException {
    if (lock != null) {
      lock.close();
    }
    files.create();
    lock = open(files.lock());
  }

  private boolean isAsLeft() throws IOException {
    try {
      BasicFileAttributes now = Files.readAttributes(files.current(), BasicFileAttributes.class);
      return file != null && now.size() == size && Objects.equals(now.fileKey(), fileKey);
    } catch (NoSuchFileException gone) {
      return false;
    }
  }

  /** Finds the chain's head, and puts in {@code out} whatever has to precede the next record. */
  private Link catchUp(Instant time, ByteArrayOutputStream out) throws IOException {
    if (file != null) {
      file.close();
    }
    file = open(files.current());
    BasicFileAttributes now = Files.readAttributes(files.current(), BasicFileAttributes.class);
    if (!now.isRegularFile()) {
      throw new IOException("not a regular file");
    }
    LogFolder.restrict(files.current(), OWN_FILE);
    fileKey = now.fileKey();
    size = now.size();
    if (size == 0) {
      try (FileChannel folder = FileChannel.open(files.folder())) {
        folder.force(true);
      }
    }
    Tail tail = Tail.of(files.current());
    Link last = tail.last() != null ? tail.last() : endOfRotated();
    if (tail.last() != null && size >= rotateAt && !tail.open() && !tail.torn().hasRemaining()) {
      file.force(false);
      Files.move(files.current(), files.rotated(last.seq()));
      return catchUp(time, out);
    }
    // Records that this writer made have gone. Going on from its own head leaves the gap in view.
    last = last.seq() < head.seq() ? head : last;
    byte[] ending = tail.ending();
    out.write(ending);
    if (tail.torn().hasRemaining()) {
      MessageDigest sha256 = Link.sha256();
      sha256.update(tail.torn());
      sha256.update(ending);
      String hash = HexFormat.of().formatHex(sha256.digest());
      return last.append("torn", time, json -> json.writeStringField("sha256", hash), out);
    }
    return tail.last() == null && last.seq() > 0
        ? last.append("continued", time, _ -> {}, out)
        : last;
  }

  private Link endOfRotated() throws IOException {
    List<Path> rotated = files.rotated();
    Link last = rotated.isEmpty() ? null : Tail.of(rotated.getLast()).last();
    return last == null ? Link.ORIGIN : last;
  }

  private static FileChannel open(Path path) throws IOException {
    return OwnFiles.open(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  /** The next record opens the files again. */
  @Override
  public synchronized void close() throws IOException {
    try (FileChannel _ = lock;
        FileChannel _ = file) {
      lock = null;
      file = null;
    }
  }
}
