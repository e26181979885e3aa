package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.audit.AuditLog;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SecurityLogIT extends EndToEnd {
  private static final String OPEN = "\u0002A";
  private static final String ESCAPE = "\u001b";

  private Screen screen;
  private Path file;

  @BeforeEach
  void runTwoCommands() throws IOException {
    file = user.root.resolve("state/gatemux/audit.jsonl");
    user.config("never = ['echo forbidden']");
    screen = user.open().awaitText(PROMPT);
    screen.type("ls no-such-file\r").awaitCount(PROMPT, 2);
    eventually().until(() -> Files.readString(file).contains("\"exit\":2"));
    assertThat(user.run("run-shell", "echo forbidden").exit()).isNotZero();
  }

  private void write(int first, int last) throws IOException {
    try (AuditLog log = new AuditLog(file.getParent())) {
      for (int i = first; i <= last; i++) {
        log.append(
            Row.change(Instant.now(), "n" + i + ".", Outcome.RAN, Author.TYPED, Profile.WORK),
            false);
      }
    }
  }

  @Test
  void filtersAndShowsARow() {
    screen.type(OPEN).awaitText("Security log", "Blocked", "echo forbidden", "1 of 2");
    screen.type("/tier:bad").awaitText("is not a tier");
    screen.type("\u0015outcome:ran such\r").awaitGone("echo forbidden").awaitText("1 of 1");
    screen.type("\r").awaitText("Exit code   2", "this machine", "Personal");
    screen.type(ESCAPE).awaitText("1 of 1").type("q").awaitGone("Security log");
  }

  @Test
  void clearingHidesOldRowsAndLeavesTheFile() throws IOException {
    String before = Files.readString(file);
    screen.type(OPEN).awaitText("1 of 2").type("c").awaitText("The view is cleared");
    screen.type("q").awaitGone("Security log").type(OPEN).awaitText("The view is cleared");
    assertThat(Files.readString(file)).isEqualTo(before);
    write(1, 1);
    screen.awaitText("n1.", "1 of 1").type("u").awaitText("1 of 3");
  }

  @Test
  void revealsAndExports() {
    screen.type(OPEN).awaitText("1 of 2").type("r").awaitText("gatemux/audit.jsonl");
    screen.type("e\u0015nowhere/t\r").awaitText("Not exported");
    screen.type("e\u0015~/t\r").awaitText("Signed rows 1 to 3");
    assertThat(user.ok("audit", "verify", user.home + "/t")).contains("intact", "fingerprint");
  }

  @Test
  void readsOlderRowsOnlyWhenTheyAreReached() throws IOException {
    write(1, 500);
    screen.type(OPEN).awaitText("n500.", "1 of 200+");
    screen.type("G").awaitText("200 of 400+").type("G").awaitText("400 of 502");
    write(501, 501);
    screen.awaitText("401 of 503").type("G").awaitText("503 of 503", "ls no-such-file");
  }

  @Test
  void survivesAnySize() {
    screen.type(OPEN).awaitText("1 of 2");
    for (int size = 1; size < 12; size += 2) {
      int rows = size;
      screen.resize(size * 3, rows);
      eventually().until(() -> user.ok("list-clients", "-F", "#{client_height}").equals("" + rows));
    }
    screen.resize(130, 30);
    screen.awaitText("Security log", "Author", "script");
  }
}
