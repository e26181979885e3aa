package dev.gatemux.dist.server;

import java.time.Duration;

/**
 * Finds out whether a terminal keeps up. Between it and us lie buffers that hold seconds of a slow
 * link, and they take a write at once. So a large frame ends with a question, and the time until
 * the answer, less the quickest yet, is how long the frame was queued. A terminal that never
 * answers is never waited for.
 */
final class Receipts {
  static final int LARGE_FRAME = 1024;
  static final long SLACK = Duration.ofMillis(25).toNanos();

  /** An answer may have been lost. */
  static final long PATIENCE = Duration.ofSeconds(3).toNanos();

  private static final long UNKNOWN = Long.MAX_VALUE;

  private long roundTrip = UNKNOWN;
  private boolean awaited;
  private long askedAt;
  private boolean slow;

  /** Whether to ask behind a frame of this size; if so, the answer is awaited from now. */
  boolean ask(int frameSize, long now) {
    if (awaited || (roundTrip != UNKNOWN && frameSize < LARGE_FRAME)) {
      return false;
    }
    awaited = true;
    askedAt = now;
    return true;
  }

  void answered(long now) {
    if (awaited) {
      awaited = false;
      roundTrip = Math.min(roundTrip, now - askedAt);
      slow = now - askedAt - roundTrip > SLACK;
    }
  }

  /** For how much longer an answer is expected; 0 if none is. */
  long nanosAwaited(long now) {
    return awaited && roundTrip != UNKNOWN ? Math.max(0, askedAt + PATIENCE - now) : 0;
  }

  /** How long a whole frame must wait, unless the answer comes first. */
  long nanosToWait(long now) {
    return slow || now - askedAt - SLACK > roundTrip ? nanosAwaited(now) : 0;
  }
}
