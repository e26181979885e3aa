package dev.gatemux.panes.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A zeroed block outside the heap, for C to read or fill. It is freed when it becomes unreachable,
 * so keep it in a field, or open it in a {@code try} around the call that uses its address.
 */
public final class Memory implements AutoCloseable {
  private final ByteBuffer bytes;
  private final MemorySegment segment;
  private final long address;

  public Memory(int size) {
    bytes = ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder());
    segment = MemorySegment.ofBuffer(bytes);
    address = segment.address();
  }

  /** A C string. */
  public static Memory of(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    Memory memory = new Memory(encoded.length + 1);
    memory.bytes.put(0, encoded);
    return memory;
  }

  /** The block in the machine's byte order. Use only the methods that take an index. */
  public ByteBuffer bytes() {
    return bytes;
  }

  /** The C string that starts at an offset. */
  String string(int offset) {
    return OsText.string(bytes, offset);
  }

  public long address() {
    return address;
  }

  MemorySegment segment() {
    return segment;
  }

  @Override
  @SuppressWarnings("ReachabilityFenceUsage") // The caller's try-with-resources is the finally.
  public void close() {
    Reference.reachabilityFence(this);
  }
}
