package dev.gatemux.panes.hold.watched;

import java.time.Duration;

/**
 * How far the screen lags behind the keys. Times are {@link System#nanoTime}s.
 *
 * <p>The round trip is taken only from a line's first key at a prompt: other keys may have no echo,
 * and mosh predicts them.
 */
final class Link {
  private static final long QUIET = Duration.ofMillis(50).toNanos();

  /** A program that never stops printing is not waited for longer than this. */
  private static final long LONGEST_NOISE = Duration.ofMillis(500).toNanos();

  private static final long LONGEST_ROUND_TRIP = Duration.ofSeconds(3).toNanos();
  private static final long UNMEASURED = Duration.ofMillis(400).toNanos();
  private static final long FASTEST_TYPING = Duration.ofMillis(10).toNanos();
  private static final int SAMPLES = 3;

  private final long[] samples = new long[SAMPLES];
  private int sampled;
  private boolean probing;
  private long probeAt;
  private long keyAt;
  private long controlAt;
  private long enterAt;
  private long outputAt;

  Link(long now) {
    long longAgo = now - 2 * LONGEST_ROUND_TRIP;
    keyAt = longAgo;
    controlAt = longAgo;
    enterAt = longAgo;
    outputAt = longAgo;
  }

  /** The keys go to another program now. */
  void forget() {
    sampled = 0;
    probing = false;
  }

  /** The next output is the echo of the key being sent. */
  void probe(long now) {
    probing = true;
    probeAt = now;
  }

  void key(long now, boolean control) {
    keyAt = now;
    controlAt = control ? now : controlAt;
  }

  void enter(long now) {
    keyAt = now;
    enterAt = now;
  }

  void output(long now) {
    outputAt = now;
    if (probing) {
      probing = false;
      samples[sampled++ % SAMPLES] = Math.min(now - probeAt, LONGEST_ROUND_TRIP);
    }
  }

  boolean answeredLastKey() {
    return outputAt - keyAt > 0;
  }

  /** Whether the screen has moved on from the line before. */
  boolean answeredLastEnter(long now) {
    return outputAt - enterAt > 0 && (sampled == 0 || now - enterAt > roundTrip() / 2);
  }

  /** Whether a key that could leave a full-screen program may not have shown its effect yet. */
  boolean controlInFlight(long now) {
    return now - controlAt < lag() + QUIET;
  }

  /** When the screen can be taken to show the effect of every key. */
  long currentAt() {
    long due = keyAt + lag();
    return due + Math.clamp(outputAt + QUIET - due, answeredLastKey() ? 0 : QUIET, LONGEST_NOISE);
  }

  /** When the output will have been quiet for this long, or has gone on past all reason. */
  long quietFor(Duration quiet) {
    return Math.min(outputAt, keyAt + lag() + LONGEST_NOISE) + quiet.toNanos();
  }

  /** Whether a key now follows the last faster than a person types. */
  boolean hurried(long now) {
    return now - keyAt < FASTEST_TYPING;
  }

  /** When an answer to the last key is this much overdue. */
  long overdueBy(Duration patience) {
    return keyAt + lag() + patience.toNanos();
  }

  private long lag() {
    return roundTrip() * 3 / 2;
  }

  private long roundTrip() {
    long longest = sampled == 0 ? UNMEASURED : 0;
    for (int i = 0; i < Math.min(sampled, SAMPLES); i++) {
      longest = Math.max(longest, samples[i]);
    }
    return longest;
  }
}
