package dev.gatemux.tui.verbs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The paste buffers, newest first. Only so many of those that nobody named are kept. */
public final class Buffers {
  private static final int SAMPLE_BYTES = 200;

  /** One buffer. Its bytes need not be text. */
  public static final class Buffer {
    private final String name;
    private final byte[] bytes;
    private final boolean automatic;
    private final Instant created;

    private Buffer(String name, byte[] bytes, boolean automatic, Instant created) {
      this.name = name;
      this.bytes = bytes;
      this.automatic = automatic;
      this.created = created;
    }

    public String name() {
      return name;
    }

    public int size() {
      return bytes.length;
    }

    public String text() {
      return new String(bytes, UTF_8);
    }

    /** Its beginning, on one line. */
    public String sample() {
      String start = new String(bytes, 0, Math.min(size(), SAMPLE_BYTES), UTF_8);
      String escaped = start.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", "\\t");
      return Visible.text(escaped) + (size() > SAMPLE_BYTES ? "..." : "");
    }

    byte[] bytes() {
      return bytes;
    }

    Instant created() {
      return created;
    }
  }

  private final Sessions sessions;
  private final List<Buffer> buffers = new ArrayList<>();
  private int nextNumber;

  Buffers(Sessions sessions) {
    this.sessions = sessions;
  }

  public List<Buffer> all() {
    return List.copyOf(buffers);
  }

  /** Keeps copied text as the newest buffer. */
  public void add(String text) {
    set(null, text.getBytes(UTF_8));
  }

  /** Sets a buffer, or adds one if there is no name. Nothing at all is never kept. */
  void set(@Nullable String name, byte[] bytes) {
    if (bytes.length == 0) {
      return;
    }
    String chosen = name;
    while (chosen == null || (name == null && find(chosen) != null)) {
      chosen = "buffer" + nextNumber++;
    }
    buffers.remove(find(chosen));
    buffers.addFirst(new Buffer(chosen, bytes, name == null, sessions.clock().instant()));
    int limit = Math.max(1, sessions.options(Option.Scope.SERVER).number(Option.BUFFER_LIMIT));
    buffers.removeAll(buffers.stream().filter(each -> each.automatic).skip(limit).toList());
  }

  /** By name; without one, the newest that nobody named. */
  @Nullable Buffer find(@Nullable String name) {
    return buffers.stream()
        .filter(each -> name == null ? each.automatic : each.name.equals(name))
        .findFirst()
        .orElse(null);
  }

  Buffer get(@Nullable String name) {
    Buffer buffer = find(name);
    if (buffer == null) {
      throw new VerbException(name == null ? "no buffers" : "no buffer " + name);
    }
    return buffer;
  }

  void remove(Buffer buffer) {
    buffers.remove(buffer);
  }
}
