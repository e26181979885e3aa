package dev.gatemux.dist.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PaceTest {
  private static final long SECOND = 1_000_000_000L;

  @Test
  void aFloodGetsABurstAndThenASteadyRate() {
    Pace pace = new Pace(0);
    int frames = 0;
    for (long now = 0; now < SECOND; now += SECOND / 10_000) {
      if (pace.nanosToWait(now) == 0) {
        pace.drawn(now);
        frames++;
      }
    }
    assertThat(frames).isEqualTo(40 + Pace.BURST - 1);
  }

  @Test
  void manyEchoesRunUpNoDebt() {
    Pace pace = new Pace(0);
    for (int key = 0; key < 1000; key++) {
      pace.drawn(0);
    }
    assertThat(pace.nanosToWait(0)).isEqualTo(Pace.FRAME_NANOS);
    assertThat(pace.nanosToWait(Pace.FRAME_NANOS)).isZero();
  }
}
