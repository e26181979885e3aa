package dev.gatemux.dist.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReceiptsTest {
  private static final long MS = 1_000_000;
  private static final int LARGE = Receipts.LARGE_FRAME;

  private final Receipts receipts = new Receipts();

  @Test
  void aTerminalThatNeverAnswersIsAskedOnceAndNeverWaitedFor() {
    assertThat(receipts.ask(0, 0)).isTrue();

    assertThat(receipts.ask(LARGE, 500 * MS)).isFalse();
    assertThat(receipts.nanosToWait(500 * MS)).isZero();
    assertThat(receipts.nanosAwaited(500 * MS)).isZero();
  }

  @Test
  void aFarTerminalThatKeepsUpIsNotWaitedFor() {
    trip(0, 200);
    trip(1000, 1210);
    receipts.ask(LARGE, 2000 * MS);

    assertThat(receipts.nanosToWait(2220 * MS)).isZero();
    assertThat(receipts.nanosToWait(2230 * MS)).as("once it is late").isPositive();
  }

  @Test
  void aSlowLinkHasOneFrameInFlightUntilItIsQuickAgain() {
    trip(0, 1);
    trip(100, 180);
    assertThat(receipts.ask(LARGE - 1, 190 * MS)).as("a small frame").isFalse();
    receipts.ask(LARGE, 200 * MS);
    assertThat(receipts.nanosToWait(200 * MS)).isPositive();

    receipts.answered(202 * MS);
    receipts.ask(LARGE, 300 * MS);
    assertThat(receipts.nanosToWait(300 * MS)).isZero();
  }

  @Test
  void aLostAnswerIsGivenUp() {
    trip(0, 1);
    receipts.ask(LARGE, 100 * MS);

    assertThat(receipts.nanosToWait(99 * MS + Receipts.PATIENCE)).isPositive();
    assertThat(receipts.nanosToWait(100 * MS + Receipts.PATIENCE)).isZero();
  }

  private void trip(long askedAt, long answeredAt) {
    assertThat(receipts.ask(LARGE, askedAt * MS)).isTrue();
    receipts.answered(answeredAt * MS);
  }
}
