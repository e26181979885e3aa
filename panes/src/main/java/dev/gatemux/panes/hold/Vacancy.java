package dev.gatemux.panes.hold;

import java.time.Duration;

/**
 * What is known of others' keys at a prompt. While none has gone since the last line left it, the
 * prompt is empty for certain. After any, only the screen can say, and only once it is quiet.
 */
final class Vacancy {
  private static final long QUIET = Duration.ofMillis(150).toNanos();

  /** Readline waits 500 ms for what may follow Escape, and loses an interrupt meanwhile. */
  private static final long KEY_SEQUENCE = Duration.ofSeconds(1).toNanos();

  private long keystrokes;
  private long keysAt;
  private long interruptedAt = System.nanoTime() - QUIET;
  private boolean touched;
  private boolean continued;
  private long activeAt;

  long keystrokes() {
    return keystrokes;
  }

  boolean touched() {
    return touched;
  }

  /** Whether a hooked shell has taken an Enter and not prompted anew, so may want more lines. */
  boolean continued() {
    return continued;
  }

  /** Whether keys, or an interrupt of ours, may not have had their effect yet. */
  boolean unsettled() {
    long now = System.nanoTime();
    return (touched && now - activeAt < QUIET) || now - interruptedAt < QUIET;
  }

  /** A shell that is handling an interrupt loses keys. */
  void interrupted() {
    interruptedAt = System.nanoTime();
  }

  boolean sequenceMayBeOpen() {
    return touched && System.nanoTime() - keysAt < KEY_SEQUENCE;
  }

  void keys() {
    keysAt = System.nanoTime();
    keystrokes++;
    touched = true;
    output();
  }

  void output() {
    activeAt = System.nanoTime();
  }

  void setContinued(boolean continued) {
    this.continued = continued;
  }

  /** A line has left the prompt, with nothing behind it. */
  void lineLeft() {
    touched = false;
  }
}
