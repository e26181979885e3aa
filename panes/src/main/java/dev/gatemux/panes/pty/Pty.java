package dev.gatemux.panes.pty;

import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.os.Libc;
import dev.gatemux.panes.os.Memory;
import dev.gatemux.panes.os.Outbox;
import dev.gatemux.panes.os.Tty;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A program on a pseudo-terminal, served by the event loop.
 *
 * <p>The program's end of the pty stays open here too. So the terminal has its size and settings
 * before the program starts, input that it has not read can be taken back, and its end is told by
 * its process alone, whoever else still holds the terminal.
 */
public final class Pty {
  /** Hears from the program, on the loop's thread. */
  public interface Listener {
    /** The array is reused as soon as this returns. */
    void output(byte[] bytes, int length);

    /** The exit code, or 128 plus the signal. All output came before it. */
    void exited(int status);
  }

  /** The kernel hands over 4 KB a read. This much is parsed before the other panes get a turn. */
  private static final int BYTES_PER_TURN = 16 * 1024;

  /** A read this short has emptied the pty, so another would only cost an echo its time. */
  private static final int SHORT_READ = 1024;

  /** More than a pty can hold, so a program's last words are read but an orphan's flood is not. */
  private static final int LAST_TURNS = 16;

  /** bash 5.2 divides by zero in a terminal of one row that is any narrower. */
  private static final int FEWEST_COLUMNS = 4;

  private static final int SIGHUP = 1;
  private static final int SIGTERM = 15;
  private static final int SIGKILL = 9;
  private static final Libc KILL = Libc.function("kill");
  private static final ThreadLocal<byte[]> BUFFER =
      ThreadLocal.withInitial(() -> new byte[BYTES_PER_TURN]);

  private final Listener listener;
  private final RightOfWay way;
  private final Descriptor master;
  private final Descriptor slave;
  private final Tty masterEnd;
  private final Tty slaveEnd;
  private final String name;
  private final int pid;
  private final Outbox outbox;
  private final EventLoop.Watch watch;
  private boolean hungUp;

  public Pty(
      EventLoop loop,
      RightOfWay way,
      Program program,
      Path folder,
      int cols,
      int rows,
      Listener listener)
      throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new IOException("cannot start in " + folder + ": no such folder");
    }
    this.listener = listener;
    this.way = way;
    int flags = Descriptor.READ_WRITE | Descriptor.NON_BLOCKING;
    master = Descriptor.open(Path.of("/dev/ptmx"), flags);
    masterEnd = new Tty(master);
    Descriptor opened = new Descriptor(-1);
    try {
      name = masterEnd.unlock();
      opened = Descriptor.open(Path.of(name), flags);
      masterEnd.expectUtf8();
      resize(cols, rows);
      pid = Pty4j.spawn(program, folder, name, master);
      watchForExit(loop);
    } catch (IOException e) {
      opened.close();
      master.close();
      throw e;
    }
    slave = opened;
    slaveEnd = new Tty(slave);
    outbox = new Outbox(master);
    watch = loop.watch(master, this::readInTurn, this::flush);
  }

  public int pid() {
    return pid;
  }

  /** Such as {@code /dev/pts/3}. */
  public String name() {
    return name;
  }

  public void resize(int cols, int rows) {
    masterEnd.resize(Math.max(cols, FEWEST_COLUMNS), rows);
  }

  /** The process group that has the terminal, or 0. */
  public int foregroundGroup() {
    return masterEnd.foregroundGroup();
  }

  /** Whether the kernel gathers whole lines, as it does while no line editor is reading. */
  public boolean gathersLines() {
    return masterEnd.gathersLines();
  }

  /** Whether the kernel gathers lines without showing them, as for a password. */
  public boolean hidesLines() {
    return masterEnd.hidesLines();
  }

  /** Never blocks; what does not fit follows in order. */
  public void write(byte[] bytes, int offset, int length) {
    watch.wantWrite(outbox.send(bytes, offset, length));
    way.giveTo(this);
  }

  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  /** How many written bytes have not reached the terminal yet. */
  public long unwritten() {
    return outbox.size();
  }

  /** Removes and returns the input that no program has read yet. */
  public byte[] takeBackInput() {
    ByteArrayOutputStream taken = new ByteArrayOutputStream(0);
    byte[] piece = new byte[SHORT_READ];
    for (int count; (count = slave.read(piece, 0, piece.length)) > 0; ) {
      taken.write(piece, 0, count);
      flush();
    }
    return taken.toByteArray();
  }

  /** Throws away the input that no program has read yet, an unfinished line included. */
  public void discardInput() {
    outbox.clear();
    slaveEnd.discardInput();
  }

  /** Passes on the output that is waiting to be read, short of a flood. */
  public void catchUp() {
    int turns = 0;
    while (!hungUp && turns < LAST_TURNS && read()) {
      turns++;
    }
  }

  /** Tells a process group to end, or with {@code force} ends it. */
  public static void endGroup(int group, boolean force) {
    KILL.call(-group, force ? SIGKILL : SIGTERM);
  }

  /** Closes the terminal, as a dropped line would. The listener still hears of the exit. */
  public void hangUp() {
    if (!hungUp) {
      // The kernel signals only a program that has already taken the terminal.
      KILL.call(pid, SIGHUP);
      release();
    }
  }

  private void watchForExit(EventLoop loop) throws IOException {
    try {
      var _ = new ExitWatch(loop, pid, this::ended);
    } catch (IOException e) {
      KILL.call(pid, SIGKILL);
      reap();
      throw e;
    }
  }

  private void readInTurn() {
    if (way.mayRead(this, watch)) {
      read();
    }
  }

  private boolean read() {
    byte[] buffer = BUFFER.get();
    int length = 0;
    int count;
    do {
      count = master.read(buffer, length, buffer.length - length);
      length += Math.max(count, 0);
    } while (count >= SHORT_READ && length < buffer.length);
    if (count == Descriptor.ENDED) {
      watch.wantRead(false);
    }
    if (length > 0) {
      listener.output(buffer, length);
    }
    return length > 0;
  }

  private void flush() {
    watch.wantWrite(outbox.flush());
  }

  private void ended() {
    try {
      catchUp();
    } finally {
      release();
      listener.exited(reap());
    }
  }

  private int reap() {
    try (Memory result = new Memory(Integer.BYTES)) {
      Libc.function("waitpid").call(pid, result.address(), 0);
      int status = result.bytes().getInt(0);
      int signal = status & 0x7F;
      return signal == 0 ? (status >> 8) & 0xFF : 128 + signal;
    }
  }

  private void release() {
    hungUp = true;
    watch.cancel();
    outbox.clear();
    master.close();
    slave.close();
  }
}
