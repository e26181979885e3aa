package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.agents.mcp.RawClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The server or a client is killed at a seeded moment on a line's way. */
class KillsIT extends EndToEnd {
  private static final String LINE = "rm -r victim";
  private static final int FILES = 300;
  private static final long LONGEST_DELAY = Duration.ofMillis(10).toNanos();

  enum Moment {
    TYPING,
    DECIDING,
    ASKING,
    BACKING_UP,
    STEP_WAITING
  }

  private Path victim;
  private RawClient.Sent step;

  @BeforeEach
  void furnish() throws IOException {
    user.config("profile = 'work'\n");
    // Such a shell reads on after its terminal has gone.
    user.rc("trap '' HUP");
    victim = Files.createDirectory(user.work.resolve("victim"));
    for (int i = 0; i < FILES; i++) {
      Files.writeString(victim.resolve("" + i), "precious");
    }
  }

  @ParameterizedTest
  @EnumSource
  void theServer(Moment moment) throws IOException {
    Screen screen = attach();
    ProcessHandle server = user.server();
    reach(screen, moment);
    List<ProcessHandle> shells = server.children().toList();

    server.destroyForcibly();

    screen.awaitText("the server ended unexpectedly", "restored");
    assertThat(screen.<Boolean>look(terminal -> terminal.alternateScreen())).isFalse();
    eventually().until(() -> shells.stream().allMatch(shell -> shell.info().command().isEmpty()));
    if (step != null) {
      assertThat(step.error()).contains("server");
    }
    assertThat(user.ok("audit", "verify")).contains("intact");
    if (victim.toFile().list() == null || victim.toFile().list().length < FILES) {
      assertThat(moment).isEqualTo(Moment.BACKING_UP);
      assertThat(outcomes()).containsExactly("confirmed");
      user.ok("undo", "restore", "last");
    }
    assertThat(victim.toFile().list()).hasSize(FILES);
  }

  @Test
  void aClientAtEachMomentInTurn() throws IOException {
    for (Moment moment : List.of(Moment.TYPING, Moment.ASKING, Moment.STEP_WAITING)) {
      Screen screen = moment == Moment.TYPING ? attach() : attach("attach");
      reach(screen, moment);

      screen.process().children().forEach(ProcessHandle::destroyForcibly);

      screen.awaitText("above").type("typed").awaitText("typed");
      Screen next = user.open("attach").awaitText(LINE);
      if (moment == Moment.TYPING) {
        next.type("\u0015").awaitGone(LINE);
      } else {
        next.type(PREFIX + "a").answer("Reach", "n");
      }
      next.type(PREFIX + "d").awaitExit();
    }

    assertThat(step.error()).contains("eclined");
    assertThat(outcomes()).containsExactly("declined", "declined");
    assertThat(victim.toFile().list()).hasSize(FILES);
  }

  private Screen attach(String... words) throws IOException {
    String line = "gatemux " + String.join(" ", words) + ";";
    String outer = TerminalRestoredIT.OUTER_SHELL.replace("gatemux;", line);
    return user.open(120, 30, List.of("/bin/sh", "-c", outer)).awaitText(PROMPT);
  }

  private void reach(Screen screen, Moment moment) throws IOException {
    switch (moment) {
      case TYPING -> screen.type(LINE).awaitText(LINE);
      case DECIDING -> screen.type(LINE + "\r");
      case ASKING -> screen.type(LINE + "\r").awaitText("Run anyway");
      case BACKING_UP -> {
        screen.type(LINE + "\r").answer("Back up, then run", "b");
        eventually().until(() -> Files.exists(user.root.resolve("state/gatemux/backups")));
      }
      case STEP_WAITING -> {
        step = user.mcp("auto").call("run_command", "command", LINE);
        screen.awaitText("Approve this step");
      }
    }
    LockSupport.parkNanos(new Random(moment.name().hashCode()).nextLong(LONGEST_DELAY));
  }

  private List<String> outcomes() {
    return user.audit().stream()
        .filter(row -> row.get("command").asText().equals(LINE))
        .map(row -> row.get("outcome").asText())
        .toList();
  }
}
