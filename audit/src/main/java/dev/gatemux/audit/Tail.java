package dev.gatemux.audit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How a file of the log ends.
 *
 * @param last its last whole record, if it has one
 * @param torn what follows that record's line: the remains of a write that was cut short
 * @param open whether the file's last line lacks its line end
 */
record Tail(@Nullable Link last, ByteBuffer torn, boolean open) {
  /** Closes a torn line, which is then known for one even if the rest of that write is lost too. */
  static final String TORN_MARK = " #torn";

  private static final int FIRST_LOOK = 4096;

  /** Reads backwards, so the cost does not grow with the log. */
  static Tail of(Path path) throws IOException {
    try (FileChannel file = FileChannel.open(path)) {
      long size = file.size();
      for (long look = FIRST_LOOK; ; look *= 4) {
        long from = Math.max(0, size - look);
        byte[] bytes =
            Channels.newInputStream(file.position(from)).readNBytes(Math.toIntExact(size - from));
        Tail tail = within(bytes, from == 0);
        if (tail.last != null || from == 0) {
          return tail;
        }
      }
    }
  }

  /** What has to be written before the next record can start a line. */
  byte[] ending() {
    return (!open ? "" : torn.hasRemaining() ? TORN_MARK + "\n" : "\n").getBytes(US_ASCII);
  }

  private static Tail within(byte[] bytes, boolean wholeFile) {
    boolean open = bytes.length > 0 && bytes[bytes.length - 1] != '\n';
    for (int end = bytes.length; end > 0; ) {
      int start = end;
      while (start > 0 && bytes[start - 1] != '\n') {
        start--;
      }
      Link link = start > 0 || wholeFile ? Link.of(bytes, start, end) : null;
      if (link != null) {
        int after = Math.min(end + 1, bytes.length);
        return new Tail(link, ByteBuffer.wrap(bytes, after, bytes.length - after), open);
      }
      end = start - 1;
    }
    return new Tail(null, ByteBuffer.wrap(bytes), open);
  }
}
