package dev.gatemux.gate.config;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;

/**
 * Which system this is, its name, and whom this process acts as. The rest of what differs between
 * systems is in {@code panes.os.Platform}, which the gate cannot see.
 *
 * <p>Linux has the answers in files, which spares a short-lived process the linking of C.
 */
public final class Machine {
  public static final boolean MAC_OS = System.getProperty("os.name").startsWith("Mac");

  static final String SYSLOG_SOCKET = MAC_OS ? "/var/run/syslog" : "/dev/log";

  private static final Path SELF = Path.of("/proc/self");

  private Machine() {}

  public static int user() {
    try {
      return MAC_OS ? Posix.USER : (int) Files.getAttribute(SELF, "unix:uid");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The same user, as the JDK names a socket's peer. */
  public static UserPrincipal owner() throws IOException {
    return MAC_OS ? Posix.owner() : Files.getOwner(SELF);
  }

  /** From the kernel, or empty. Java's own way asks DNS, which can take seconds. */
  public static String hostName() {
    try {
      return MAC_OS
          ? Posix.hostName()
          : Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    } catch (IOException unknown) {
      return "";
    }
  }

  /** The same answers from the C library. */
  static final class Posix {
    static final int USER = call("geteuid", FunctionDescriptor.of(JAVA_INT));

    private static final long LONGEST_NAME = 256;

    private Posix() {}

    static UserPrincipal owner() throws IOException {
      // The JDK takes a number that is nobody's name for an id.
      return FileSystems.getDefault()
          .getUserPrincipalLookupService()
          .lookupPrincipalByName(Integer.toString(USER));
    }

    static String hostName() {
      try (Arena arena = Arena.ofConfined()) {
        MemorySegment name = arena.allocate(LONGEST_NAME + 1);
        call(
            "gethostname", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG), name, LONGEST_NAME);
        return name.getString(0);
      }
    }

    @SuppressWarnings("restricted")
    private static int call(String function, FunctionDescriptor type, Object... arguments) {
      Linker linker = Linker.nativeLinker();
      try {
        return (int)
            linker
                .downcallHandle(linker.defaultLookup().findOrThrow(function), type)
                .invokeWithArguments(arguments);
      } catch (Throwable cannotLink) {
        throw new LinkageError("the C library cannot be called", cannotLink);
      }
    }
  }
}
