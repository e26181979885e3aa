package dev.gatemux.tui.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.policy.Tint;
import dev.gatemux.gate.testing.SshServer;
import dev.gatemux.panes.vt.Colour;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a client shows of a private sshd that goes by the name prod-1. */
class RemoteViewTest {
  @TempDir private Path scratch;
  private SshServer server;
  private Stage stage;
  private Seat seat;
  private Path victim;
  private String ssh;

  @BeforeEach
  void attach() throws Exception {
    server = new SshServer(Files.createDirectory(scratch.resolve("far")));
    victim = Files.writeString(server.home().resolve("victim"), "x".repeat(1500));
    ssh = String.join(" ", server.ssh("prod-1"));
    stage = new Stage(scratch);
    seat = stage.attach(100, 30, false);
    seat.sees(Stage.PROMPT, "exact");
  }

  @AfterEach
  void close() throws Exception {
    stage.close();
    server.close();
  }

  @Test
  void theRingAndLabelLastAsLongAsTheSession() {
    String size = stage.show("#{pane_width}x#{pane_height}");
    login();
    seat.sees("🔒 PROD", "0 prod-1", "watched", "until the session ends", "Work ›", "Production");
    assertThat(seat.styleOf("┗").foreground()).isEqualTo(Colour.rgb(Tint.RED.rgb()));
    assertThat(seat.styleOf("PROD").background()).isEqualTo(Colour.rgb(Tint.RED.rgb()));
    assertThat(stage.show("#{pane_width}x#{pane_height}")).isEqualTo(size);
    seat.type("exit\r");
    seat.loses("PROD", "┗", "Production");
  }

  @Test
  void theFloorHoldsInThatPaneAlone() {
    login();
    seat.type("\2c");
    seat.sees("1:bash*", "exact");
    seat.loses("far$", "┗");
    seat.type("mkdir here\r");
    stage.until(() -> Files.exists(stage.home().resolve("here")));
    seat.type("\2p");
    seat.sees("far$");
    seat.type("mkdir there\r");
    seat.sees("Run anyway", "The Production profile");
  }

  @Test
  void previewsADeletionWithoutRunningIt() {
    seat.type(ssh + " 'rm victim'\r");
    seat.sees("Blocked", "p Preview");
    stage.pause();
    seat.type("p");
    seat.sees("1 file, 1.5 kB");
    assertThat(victim).exists();
  }

  @Test
  void aLineInTheSessionAsksAndNamesTheHost() {
    login();
    seat.type("rm victim\r");
    seat.sees("Run anyway", "Where   🔒 PROD  prod-1");
    stage.pause();
    seat.type("y");
    stage.until(() -> !Files.exists(victim));
  }

  @Test
  void aDialogNamesTheUserOfAnOptionOrOfTheConfig() {
    seat.type(String.join(" ", server.ssh("-l", "ada", "prod-1")) + " 'rm victim'\r");
    seat.sees("Blocked", "prod-1, as ada");
    seat.type("\003");
    seat.loses("Blocked");
    login();
    seat.type("rm victim\r");
    seat.sees("Run anyway", "prod-1, as " + System.getProperty("user.name"));
  }

  @Test
  void theBadgeAndPopoverFollowARemoteLine() {
    login();
    seat.type("rm ~/victim");
    seat.sees("irreversible");
    seat.type("\2R");
    seat.sees("Being typed", "harder to undo", "Use this instead");
    seat.type("p");
    seat.sees("1 file, 1.5 kB");
    seat.type("u");
    seat.sees("far$ mv -v -- ~/victim");
    assertThat(victim).exists();
  }

  private void login() {
    seat.type(ssh + "\r");
    seat.sees("far$");
  }
}
