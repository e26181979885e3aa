package dev.gatemux.tui.copy;

import org.jspecify.annotations.Nullable;

/**
 * What copy mode leaves for its owner to do.
 *
 * @param text the text that was taken; empty if none was
 * @param pipe a shell command that gets the text, empty for the usual one; null for none
 * @param closed whether copy mode has ended
 */
public record Outcome(
    String text, Buffer buffer, boolean clipboard, @Nullable String pipe, boolean closed) {
  /** Which paste buffer gets the text. */
  public enum Buffer {
    NONE,
    NEW,
    APPEND_TO_NEWEST
  }

  static final Outcome NOTHING = new Outcome("", Buffer.NONE, false, null, false);
  static final Outcome CLOSED = new Outcome("", Buffer.NONE, false, null, true);
}
