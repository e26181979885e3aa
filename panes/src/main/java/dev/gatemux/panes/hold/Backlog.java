package dev.gatemux.panes.hold;

import dev.gatemux.gate.policy.Author;
import dev.gatemux.panes.hold.line.Fate;
import dev.gatemux.panes.hold.line.Keys;
import dev.gatemux.panes.os.OsText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Input that has not gone to the pty yet, and the senders who wait to hear what became of it. */
final class Backlog {
  /** A terminal holds 4 KB of input, so no more Enters than this can wait in it. */
  private static final int MOST_TYPED_AHEAD = 4096;

  enum Form {
    KEYS,
    PASTE,
    /** A paste that gets no brackets, even if the program has asked for them. */
    BARE_PASTE,
    /** Text for a prompt, which must not run. */
    PLACED
  }

  /** The input of one call. */
  static final class Batch {
    final Author author;
    final CompletableFuture<Fate> fate = new CompletableFuture<>();
    Form form;
    byte[] bytes;
    int at;

    /** Whether {@link Pastes} has had its look. */
    boolean inspected;

    /** Sent once the question before it had been answered, so a refusal does not drop it. */
    boolean afterAnswer;

    Batch(Form form, byte[] bytes, Author author) {
      this.form = form;
      this.bytes = bytes;
      this.author = author;
    }

    boolean done() {
      return at == bytes.length;
    }
  }

  private final ArrayDeque<Batch> waiting = new ArrayDeque<>();
  private final List<Batch> sent = new ArrayList<>();

  /** The author of each Enter that has gone, and may still lie in the terminal. */
  private final ArrayDeque<Author> typedAhead = new ArrayDeque<>();

  /** A line that has been cleared from its prompt, and that Up brings back. */
  private @Nullable String refused;

  void keepRefused(@Nullable String line) {
    refused = line;
  }

  /** Turns an Up at the head of a batch into the refused line, until another line is begun. */
  boolean recalls(Batch batch) {
    String line = refused;
    if (line == null || Keys.onlyClear(batch.bytes, batch.at)) {
      return false;
    }
    refused = null;
    int up = Keys.upAt(batch.bytes, batch.at);
    if (up > 0) {
      batch.at += up;
      addFirst(Form.PLACED, OsText.encode(line), batch.author);
    }
    return up > 0;
  }

  void add(Batch batch) {
    waiting.add(batch);
  }

  void addFirst(Form form, byte[] keys, Author author) {
    waiting.addFirst(new Batch(form, keys, author));
  }

  /** The first batch that still has something to send. */
  @Nullable Batch first() {
    while (!waiting.isEmpty() && waiting.element().done()) {
      sent.add(waiting.remove());
    }
    return waiting.peek();
  }

  long size() {
    long size = 0;
    for (Batch batch : waiting) {
      size += batch.bytes.length - batch.at;
    }
    return size;
  }

  /** Whether the waiting input starts with these two keys. */
  boolean startsWith(char first, char second) {
    StringBuilder start = new StringBuilder();
    for (Batch batch : waiting) {
      for (int at = batch.at; at < batch.bytes.length && start.length() < 2; at++) {
        start.append((char) batch.bytes[at]);
      }
    }
    return start.length() == 2 && start.charAt(0) == first && start.charAt(1) == second;
  }

  /** Notes the Enters among a batch's next keys, which go to the pty unheld. */
  void typeAhead(Batch batch, int length) {
    for (int at = batch.at; at < batch.at + length; at++) {
      if (Keys.enterAt(batch.bytes, at) > 0) {
        typedAhead.add(batch.author);
      }
      if (typedAhead.size() > MOST_TYPED_AHEAD) {
        typedAhead.remove();
      }
    }
  }

  /**
   * Queues again what the terminal still held, each line under its own author. Returns the author
   * of the Enter just before it, which is the last that the shell has read.
   */
  Author takeBack(byte[] unread, Author otherwise) {
    int end = unread.length;
    Author author = typedAhead.isEmpty() ? otherwise : typedAhead.getLast();
    for (int at = end - 1; at >= 0; at--) {
      if (Keys.enterAt(unread, at) > 0 && !typedAhead.isEmpty()) {
        Author earlier = typedAhead.removeLast();
        if (earlier != author) {
          addFirst(Form.KEYS, Arrays.copyOfRange(unread, at + 1, end), author);
          end = at + 1;
          author = earlier;
        }
      }
    }
    addFirst(Form.KEYS, Arrays.copyOf(unread, end), author);
    Author last = typedAhead.isEmpty() ? otherwise : typedAhead.getLast();
    typedAhead.clear();
    return last;
  }

  /** Tells the senders whose input has all gone. */
  void tellSent(Fate fate) {
    first();
    List<Batch> told = List.copyOf(sent);
    sent.clear();
    told.forEach(batch -> batch.fate.complete(fate));
  }

  /** Tells the senders whose input has begun to go. */
  void tellLines(Fate fate) {
    tellSent(fate);
    List.copyOf(waiting).stream().filter(b -> b.at > 0).forEach(b -> b.fate.complete(fate));
  }

  /** Tells every sender, and leaves their input where it is. */
  void tellAll(Fate fate) {
    tellSent(fate);
    List.copyOf(waiting).forEach(batch -> batch.fate.complete(fate));
  }

  /** Drops what waits behind a line. Returns whether that was more than blank lines. */
  boolean drop(Fate fate) {
    List<Batch> dropped = waiting.stream().filter(batch -> !batch.afterAnswer).toList();
    waiting.removeIf(batch -> !batch.afterAnswer);
    waiting.forEach(batch -> batch.afterAnswer = false);
    sent.addAll(dropped);
    tellSent(fate);
    return dropped.stream().anyMatch(Backlog::hasText);
  }

  /** The line before has been released, so all that waits is behind the next one. */
  void moveOn() {
    waiting.forEach(batch -> batch.afterAnswer = false);
  }

  private static boolean hasText(Batch batch) {
    for (int at = batch.at; at < batch.bytes.length; at++) {
      if ((batch.bytes[at] & 0xFF) > ' ') {
        return true;
      }
    }
    return false;
  }
}
