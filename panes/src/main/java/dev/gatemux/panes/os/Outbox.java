package dev.gatemux.panes.os;

import java.util.ArrayDeque;
import java.util.Arrays;

/** Bytes on their way to a non-blocking descriptor, whole and in order however slowly it drains. */
public final class Outbox {
  private final Descriptor target;
  private final ArrayDeque<byte[]> waiting = new ArrayDeque<>();
  private int sentOfFirst;
  private long size;

  public Outbox(Descriptor target) {
    this.target = target;
  }

  /** Writes what fits now and keeps a copy of the rest. Returns whether anything is waiting. */
  public boolean send(byte[] bytes, int offset, int length) {
    int sent = waiting.isEmpty() ? target.write(bytes, offset, length) : 0;
    if (sent != Descriptor.ENDED && sent < length) {
      waiting.add(Arrays.copyOfRange(bytes, offset + sent, offset + length));
      size += length - sent;
    }
    return !waiting.isEmpty();
  }

  /** Writes more, when the descriptor has room. Returns whether anything is still waiting. */
  public boolean flush() {
    for (byte[] first = waiting.peek(); first != null; first = waiting.peek()) {
      int sent = target.write(first, sentOfFirst, first.length - sentOfFirst);
      if (sent == Descriptor.ENDED) {
        clear();
        break;
      }
      size -= sent;
      sentOfFirst += sent;
      if (sentOfFirst < first.length) {
        break;
      }
      waiting.remove();
      sentOfFirst = 0;
    }
    return !waiting.isEmpty();
  }

  /** How many bytes are waiting. */
  public long size() {
    return size;
  }

  public void clear() {
    waiting.clear();
    sentOfFirst = 0;
    size = 0;
  }
}
