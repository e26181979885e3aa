package dev.gatemux.panes.os;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * One function of the C library.
 *
 * <p>Linking a signature costs milliseconds, so every function is called through the same one: nine
 * machine words in, one out. The 64-bit conventions pass integers and pointers alike, and a
 * function ignores those that it does not take.
 */
public final class Libc {
  public static final int ENOENT = 2;
  public static final int EINTR = 4;

  private static final Linker LINKER = Linker.nativeLinker();
  private static final MethodHandle CALL = link();
  private static final ThreadLocal<Memory> ERRNO =
      ThreadLocal.withInitial(
          () -> new Memory((int) Linker.Option.captureStateLayout().byteSize()));

  private final MemorySegment address;

  private Libc(MemorySegment address) {
    this.address = address;
  }

  /** Looks a function up; keep the result in a constant. */
  public static Libc function(String name) {
    return new Libc(LINKER.defaultLookup().findOrThrow(name));
  }

  /** Looks a function up in another library, which stays loaded. */
  @SuppressWarnings("restricted")
  public static Libc function(Path library, String name) {
    return new Libc(SymbolLookup.libraryLookup(library, Arena.global()).findOrThrow(name));
  }

  /** For passing the function itself to another. */
  public long address() {
    return address.address();
  }

  /** Calls a function that returns an int or a small size, or -1. A failure gives minus errno. */
  public int call(long a, long b, long c, long d, long e, long f, long g, long h, long i) {
    Memory errno = ERRNO.get();
    int result = (int) invoke(errno, a, b, c, d, e, f, g, h, i);
    return result == -1 ? -errno.bytes().getInt(0) : result;
  }

  public int call(long a, long b, long c, long d, long e, long f) {
    return call(a, b, c, d, e, f, 0, 0, 0);
  }

  public int call(long a, long b, long c, long d) {
    return call(a, b, c, d, 0, 0, 0, 0, 0);
  }

  public int call(long a, long b, long c) {
    return call(a, b, c, 0, 0, 0, 0, 0, 0);
  }

  public int call(long a, long b) {
    return call(a, b, 0, 0, 0, 0, 0, 0, 0);
  }

  public int call(long a) {
    return call(a, 0, 0, 0, 0, 0, 0, 0, 0);
  }

  public int call() {
    return call(0, 0, 0, 0, 0, 0, 0, 0, 0);
  }

  /**
   * For ioctl and fcntl, whose third argument is variadic. Apple's ARM64 looks for that in the
   * first word of the stack, which is where a ninth argument goes, so it is passed in both places.
   */
  public int callVariadic(long a, long b, long variadic) {
    return call(a, b, variadic, 0, 0, 0, 0, 0, variadic);
  }

  /** Passes a result through, or throws with {@code what} and the system's words for a failure. */
  public static int check(int result, String what) throws IOException {
    if (result < 0) {
      throw new IOException(what + ": " + describe(-result));
    }
    return result;
  }

  @SuppressWarnings("restricted")
  public static String describe(int errno) {
    long text = function("strerror").invoke(ERRNO.get(), errno, 0, 0, 0, 0, 0, 0, 0, 0);
    return MemorySegment.ofAddress(text).reinterpret(Integer.MAX_VALUE).getString(0);
  }

  private long invoke(
      Memory errno, long a, long b, long c, long d, long e, long f, long g, long h, long i) {
    try {
      return (long) CALL.invokeExact(address, errno.segment(), a, b, c, d, e, f, g, h, i);
    } catch (Throwable cannotLink) {
      throw new LinkageError("the C library cannot be called", cannotLink);
    }
  }

  @SuppressWarnings("restricted")
  private static MethodHandle link() {
    MemoryLayout[] words = new MemoryLayout[9];
    Arrays.fill(words, JAVA_LONG);
    return LINKER.downcallHandle(
        FunctionDescriptor.of(JAVA_LONG, words), Linker.Option.captureCallState("errno"));
  }
}
