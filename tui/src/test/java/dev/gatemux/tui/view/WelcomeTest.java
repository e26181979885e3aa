package dev.gatemux.tui.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.policy.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WelcomeTest {
  private Stage stage;
  private Seat seat;

  @BeforeEach
  void attach(@TempDir Path scratch) throws IOException {
    stage = new Stage(scratch);
    seat = stage.attach(80, 24, false);
    seat.sees(Stage.PROMPT);
    seat.welcome();
    seat.sees("Welcome");
  }

  @AfterEach
  void close() {
    stage.close();
  }

  @Test
  void takesNoKeyAndGoesWithTheFirstLine() {
    seat.sees("Work, asks before data is lost", "C-b ? all keys", "C-b P change", "C-b d leave");
    assertThat(seat.find(Stage.PROMPT).y()).isEqualTo(1);
    seat.type("echo $((6*7))");
    seat.sees(Stage.PROMPT + " echo $((6*7))", "Welcome");
    seat.type("\r");
    seat.sees("42");
    assertThat(seat.text()).doesNotContain("Welcome", "C-b d");
  }

  @Test
  void namesOnlyTheProfileAndKeysInForce() {
    assertThat(seat.text().toLowerCase(Locale.ROOT))
        .doesNotContain("personal", "production", "locked", "run anyway", "dry run")
        .doesNotContain("safe", "caution", "destructive", "irreversible");
    stage.run("set", "-g", "prefix", "C-a");
    stage.run("profile", "production");
    stage.run("dry-run", "on");
    seat.sees("Production, " + Profile.PRODUCTION.meaning(), "none runs", "C-a means Ctrl-a");
    assertThat(seat.text()).doesNotContain("Work", "C-b");
  }

  @Test
  void givesWayToOutput() {
    stage.run("send-keys", "seq 101 119", "Enter");
    seat.sees("115", "116", "117", "118", "119", "C-b d leaves · Work asks");
    assertThat(seat.text()).doesNotContain("Welcome");
  }

  @Test
  void fitsAnyScreen() {
    seat.resize(40, 20);
    seat.sees("Welcome", "harm.", "exit close");
    seat.resize(60, 8);
    seat.sees("C-b d leaves", Stage.PROMPT);
    seat.resize(1, 1);
    seat.nextFrame();
    seat.resize(80, 24);
    seat.sees("Welcome");
  }
}
