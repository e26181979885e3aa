package dev.gatemux.audit;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A snapshot's lines from its end, so that the newest cost the same in a log of any size. */
final class Backwards {
  private static final int BLOCK = 1 << 16;

  private final List<Snapshot.Part> unread;
  private Snapshot.@Nullable Part part;

  /** Where in the part {@code bytes} starts. */
  private long position;

  private byte[] bytes = new byte[0];
  private int end;

  Backwards(Snapshot log) {
    unread = new ArrayList<>(log.parts());
  }

  /** The line before the last one given, with no number, or null at the start of the log. */
  Snapshot.@Nullable Line previous() throws IOException {
    while (true) {
      int start = end;
      while (start > 0 && bytes[start - 1] != '\n') {
        start--;
      }
      if (part != null && (start > 0 || (position == 0 && end > 0))) {
        Snapshot.Line line = new Snapshot.Line(part.path(), 0, bytes, start, end, true);
        end = Math.max(0, start - 1);
        return line;
      }
      if (part != null && position > 0) {
        readEarlier(part);
      } else if (unread.isEmpty()) {
        return null;
      } else {
        part = unread.removeLast();
        position = part.size();
      }
    }
  }

  private void readEarlier(Snapshot.Part from) throws IOException {
    if (end >= Snapshot.MAX_LINE) {
      throw new IOException(from.path() + ": a line is too long to be a row");
    }
    int more = (int) Math.min(position, Math.max(BLOCK, end));
    position -= more;
    byte[] longer = new byte[more + end];
    System.arraycopy(bytes, 0, longer, more, end);
    ByteBuffer room = ByteBuffer.wrap(longer, 0, more);
    while (room.hasRemaining()) {
      if (from.channel().read(room, position + room.position()) < 0) {
        throw new IOException(from.path() + " was cut short while it was being read");
      }
    }
    bytes = longer;
    end = longer.length;
  }
}
