package dev.gatemux.panes.hold.watched;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Decision;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pastes into a far sh, which has no bracketed paste. */
class RemotePastesTest {
  private static final String LINES = "touch first\nrm victim\nrm first\n";

  @ParameterizedTest
  @ValueSource(ints = {0, 200})
  void oneAnswerSettlesEveryLine(int roundTrip, @TempDir Path scratch) throws Exception {
    try (Trip trip = new Trip(scratch, Far.DASH, "test-host").connect().slow(roundTrip, true)) {
      Decision asked = trip.desk.paste(LINES).answer(Answer.CANCEL);
      assertThat(asked.command()).isEqualTo(LINES.strip());
      assertThat(asked.host()).isEqualTo("test-host");
      trip.desk.settle();
      assertThat(trip.exists("first")).isFalse();

      trip.desk.paste(LINES).answer(Answer.RUN);
      trip.desk.await("both to go", () -> !trip.exists("victim") && !trip.exists("first"));
      assertThat(trip.desk.questions).hasSize(2);
    }
  }

  @Test
  void aPastedSecretIsNeitherShownNorLogged(@TempDir Path scratch) throws Exception {
    try (Trip trip = new Trip(scratch, Far.DASH, "test-host").connect()) {
      trip.keys(
          "stty -echo; printf 'Pass%s: ' word; read a; read b; stty echo; echo got$((1+1))\r");
      trip.desk.awaitText("Password:").paste("open\u00a0sesame\nagain\n").awaitText("got2");
      trip.desk.assertNeverAsked();
      assertThat(trip.desk.logged("sesame")).isEmpty();
      assertThat(trip.desk.notices).isEmpty();
    }
  }
}
