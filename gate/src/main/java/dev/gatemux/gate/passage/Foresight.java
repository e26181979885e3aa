package dev.gatemux.gate.passage;

import dev.gatemux.gate.policy.Decision;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Judges a line while its shell is still saying what the words stand for, which is mostly nothing.
 * That decision counts once, for an equal request under equal rules, and only while the files that
 * it rests on have had no time to change. Used on the gate's thread only.
 */
final class Foresight {
  private static final long FRESH = Duration.ofMillis(10).toNanos();

  private final Judge judge;
  private @Nullable Early early;

  private record Early(Request request, Controls.State state, Decision decision, long madeAt) {}

  Foresight(Judge judge) {
    this.judge = judge;
  }

  void expect(Request request, Controls.State state) {
    early = new Early(request, state, judge.decide(request, state, true), System.nanoTime());
  }

  Decision decide(Request request, Controls.State state) {
    Early made = early;
    early = null;
    return made != null
            && System.nanoTime() - made.madeAt() < FRESH
            && made.request().equals(request)
            && made.state().equals(state)
        ? made.decision()
        : judge.decide(request, state, true);
  }
}
