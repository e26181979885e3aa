package dev.gatemux.agents.checkpoint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.gatemux.gate.backup.Backups;
import dev.gatemux.gate.backup.Store;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One session's folder: a file that only grows, with a line for each state that a path was seen in,
 * and a copy of each content, named by its fingerprint. Several processes may write at once, so a
 * copy appears by a rename, and a checkpoint's lines by one write. A line that a full disk tore
 * lacks its full stop and is passed over; the change that it stood for was never made.
 */
record Journal(Path place) {
  static final String FILE = "journal";

  enum Moment {
    BEFORE,
    AFTER,
    /** The session's earlier changes of this path are taken back. */
    UNDONE
  }

  record Entry(Moment moment, State state, Path path) {}

  boolean exists() {
    return Files.exists(place.resolve(FILE));
  }

  void append(List<Entry> entries) throws IOException {
    StringBuilder lines = new StringBuilder();
    for (Entry entry : entries) {
      State state = entry.state();
      lines.append('\n').append(entry.moment()).append(' ').append(state.kind()).append(' ');
      lines.append(Integer.toOctalString(state.mode())).append(' ').append(state.content());
      lines.append(' ').append(Store.spell(entry.path())).append(" .");
    }
    ByteBuffer bytes = ISO_8859_1.encode(lines.toString());
    try (FileChannel out = FileChannel.open(place.resolve(FILE), WRITE, APPEND)) {
      while (bytes.hasRemaining()) {
        out.write(bytes);
      }
    }
  }

  List<Entry> read() throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (String line : Files.readAllLines(place.resolve(FILE), ISO_8859_1)) {
      if (line.endsWith(" .")) {
        entries.add(parse(line.split(" ", -1)));
      }
    }
    return entries;
  }

  private static Entry parse(String[] word) throws IOException {
    try {
      State state = new State(State.Kind.valueOf(word[1]), Integer.parseInt(word[2], 8), word[3]);
      return new Entry(Moment.valueOf(word[0]), state, Store.spelled(word[4]));
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new IOException("its journal is damaged", e);
    }
  }

  /** What is at the path, with its content copied unless that content is here already. */
  State keep(Path path) throws IOException {
    State state = State.of(path);
    boolean needed = state.is(State.Kind.FILE) && !Files.exists(place.resolve(state.content()));
    return needed ? keep(out -> State.of(path, out)) : state;
  }

  State keep(byte[] content) throws IOException {
    return keep(
        out -> {
          out.write(content);
          return State.holding(content, State.ANY_MODE);
        });
  }

  private interface Source {
    State copyTo(OutputStream out) throws IOException;
  }

  private State keep(Source source) throws IOException {
    Path draft = place.resolve(Backups.newId() + ".partial");
    try {
      State state;
      try (OutputStream out = Store.createPrivate(draft)) {
        state = source.copyTo(out);
      }
      Files.move(draft, place.resolve(state.content()), ATOMIC_MOVE);
      return state;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** The content that a file had. */
  byte[] content(State file) throws IOException {
    Path copy = place.resolve(file.content());
    if (!Files.exists(copy)) {
      throw new IOException("its checkpoint is missing");
    }
    byte[] content = Files.readAllBytes(copy);
    if (!State.holding(content, file.mode()).same(file)) {
      throw new IOException("its checkpoint is damaged");
    }
    return content;
  }
}
