package dev.gatemux.panes.pty;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import com.pty4j.util.PtyUtil;
import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.Libc;
import dev.gatemux.panes.os.OsText;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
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
  private static final int SET_MASK = 2;
  private static final long IGNORE = 1;

  /** Holds a {@code sigset_t} or a {@code struct sigaction}, whose handler comes first. */
  private static final int SIGNAL_STRUCT_SIZE = 160;

  private static final Libc MASK = Libc.function("pthread_sigmask");
  private static final MethodHandle EXEC = link();

  static {
    catchIgnoredSignals();
  }

  private Pty4j() {}

  /** Returns the child's process id. */
  static int spawn(Program program, Path folder, String terminal, Descriptor master)
      throws IOException {
    List<String> environment = new ArrayList<>();
    program.environment().forEach((name, value) -> environment.add(name + "=" + value));
    int pid;
    try (Arena arena = Arena.ofConfined()) {
      // A child inherits the mask, and the JVM blocks SIGQUIT, which would leave Ctrl-\ dead.
      MemorySegment mask = arena.allocate(SIGNAL_STRUCT_SIZE, 8);
      MASK.call(SET_MASK, arena.allocate(SIGNAL_STRUCT_SIZE, 8).address(), mask.address());
      try {
        pid =
            (int)
                EXEC.invokeExact(
                    string(arena, program.file()),
                    strings(arena, program.argv()),
                    strings(arena, environment),
                    string(arena, folder.toString()),
                    string(arena, terminal),
                    master.number(),
                    MemorySegment.NULL,
                    -1,
                    0);
      } catch (Throwable cannotLink) {
        throw new LinkageError("pty4j cannot be called", cannotLink);
      } finally {
        MASK.call(SET_MASK, mask.address(), 0);
      }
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
    long harmless = Linker.nativeLinker().defaultLookup().findOrThrow("getpid").address();
    Libc query = Libc.function("sigaction");
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment action = arena.allocate(SIGNAL_STRUCT_SIZE, 8);
      for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
        if (query.call(signal, 0, action.address()) == 0
            && action.get(ADDRESS, 0).address() == IGNORE) {
          Libc.function("signal").call(signal, harmless);
        }
      }
    }
  }

  private static MemorySegment string(Arena arena, String text) {
    byte[] bytes = OsText.encode(text);
    MemorySegment copy = arena.allocate(bytes.length + 1L);
    MemorySegment.copy(bytes, 0, copy, JAVA_BYTE, 0, bytes.length);
    return copy;
  }

  private static MemorySegment strings(Arena arena, List<String> texts) {
    MemorySegment array = arena.allocate(ADDRESS, texts.size() + 1L);
    for (int i = 0; i < texts.size(); i++) {
      array.setAtIndex(ADDRESS, i, string(arena, texts.get(i)));
    }
    return array;
  }

  @SuppressWarnings("restricted")
  private static MethodHandle link() {
    Path library = PtyUtil.resolveNativeFile("libpty.so").toPath();
    return Linker.nativeLinker()
        .downcallHandle(
            SymbolLookup.libraryLookup(library, Arena.global()).findOrThrow("exec_pty"),
            FunctionDescriptor.of(
                JAVA_INT, ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS, JAVA_INT, ADDRESS, JAVA_INT,
                JAVA_INT));
  }
}
