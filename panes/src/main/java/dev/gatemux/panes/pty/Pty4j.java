package dev.gatemux.panes.pty;

import com.pty4j.util.PtyUtil;
import dev.gatemux.panes.os.Abi;
import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.Libc;
import dev.gatemux.panes.os.Memory;
import dev.gatemux.panes.os.OsText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts a program on a pty with pty4j's native half, which forks, takes the terminal and closes
 * every other descriptor. It is called directly: pty4j's Java half would load JNA on the way to the
 * first prompt, and re-encode arguments that are not UTF-8.
 */
final class Pty4j {
  private static final int LAST_SIGNAL = 64;
  private static final long IGNORE = 1;

  /** Holds a {@code sigset_t} or a {@code struct sigaction}, whose handler comes first. */
  private static final int SIGNAL_STRUCT_SIZE = 160;

  private static final Libc MASK = Libc.function("pthread_sigmask");
  private static final Libc EXEC = Libc.function(library(), "exec_pty");

  static {
    catchIgnoredSignals();
  }

  private Pty4j() {}

  /** The packaged program has it unpacked. pty4j's own search would open every jar. */
  private static Path library() {
    String unpacked = System.getProperty("gatemux.libpty");
    return unpacked != null
        ? Path.of(unpacked)
        : PtyUtil.resolveNativeFile(Abi.PTY_LIBRARY).toPath();
  }

  /** Returns the child's process id. */
  static int spawn(Program program, Path folder, String terminal, Descriptor master)
      throws IOException {
    List<String> environment = new ArrayList<>();
    program.environment().forEach((name, value) -> environment.add(name + "=" + value));
    int pid;
    try (Memory names = strings(List.of(program.file(), folder.toString(), terminal));
        Memory argv = strings(program.argv());
        Memory variables = strings(environment);
        Memory none = new Memory(SIGNAL_STRUCT_SIZE);
        Memory mask = new Memory(SIGNAL_STRUCT_SIZE)) {
      // A child inherits the mask, and the JVM blocks SIGQUIT, which would leave Ctrl-\ dead.
      MASK.call(Abi.SIG_SETMASK, none.address(), mask.address());
      pid =
          EXEC.call(
              pointer(names, 0),
              argv.address(),
              variables.address(),
              pointer(names, 1),
              pointer(names, 2),
              master.number(),
              0,
              -1,
              0);
      MASK.call(Abi.SIG_SETMASK, mask.address(), 0);
    }
    if (pid < 0) {
      throw new IOException(
          "cannot start " + program.file() + ": no such program, or too many processes");
    }
    return pid;
  }

  /**
   * An ignored signal stays ignored across exec, while a caught one returns to its default. So what
   * the server was started to ignore, by nohup for one, gets a handler that does nothing.
   */
  private static void catchIgnoredSignals() {
    long harmless = Libc.function("getpid").address();
    Libc query = Libc.function("sigaction");
    try (Memory action = new Memory(SIGNAL_STRUCT_SIZE)) {
      for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
        if (query.call(signal, 0, action.address()) == 0 && pointer(action, 0) == IGNORE) {
          Libc.function("signal").call(signal, harmless);
        }
      }
    }
  }

  /** An array of C strings that ends in a null pointer, with the strings behind it. */
  private static Memory strings(List<String> texts) {
    List<byte[]> encoded = new ArrayList<>();
    int at = (texts.size() + 1) * Long.BYTES;
    int size = at;
    for (String text : texts) {
      encoded.add(OsText.encode(text));
      size += encoded.getLast().length + 1;
    }
    Memory array = new Memory(size);
    for (int i = 0; i < encoded.size(); i++) {
      array.bytes().putLong(i * Long.BYTES, array.address() + at).put(at, encoded.get(i));
      at += encoded.get(i).length + 1;
    }
    return array;
  }

  private static long pointer(Memory array, int index) {
    return array.bytes().getLong(index * Long.BYTES);
  }
}
