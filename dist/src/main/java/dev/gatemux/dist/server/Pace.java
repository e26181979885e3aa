package dev.gatemux.dist.server;

/**
 * When a client's next frame may be drawn. An echo or a command's first few changes are drawn at
 * once; output that keeps coming uses up the allowance, and is then drawn at a steady rate.
 */
final class Pace {
  static final long FRAME_NANOS = 1_000_000_000L / 40;
  static final int BURST = 4;

  /** When the frames drawn so far will have been paid for. */
  private long paidUntil;

  Pace(long now) {
    paidUntil = now;
  }

  /** How long a frame that is not an answer to a key must wait. */
  long nanosToWait(long now) {
    return Math.max(0, paidUntil - now - (BURST - 1) * FRAME_NANOS);
  }

  void drawn(long now) {
    paidUntil = now + Math.clamp(paidUntil - now + FRAME_NANOS, FRAME_NANOS, BURST * FRAME_NANOS);
  }
}
