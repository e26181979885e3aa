package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The ways in to a runbook from a command line. */
class RunbookIT extends EndToEnd {
  @BeforeEach
  void write() throws IOException {
    Files.writeString(
        user.work.resolve("a.md"), "# Move\n```sh\nmkdir made\n```\n```sh\nrm -r made\n```\n");
  }

  @Test
  void fromOutsideItStartsASessionAndTheServersEndDeclinesWhatWaits() throws IOException {
    Screen screen = user.open("runbook", "a.md");
    screen.awaitText("Runbook a.md", "caution", "destructive", Sandbox.PROMPT);
    screen.answer("Run step", "\r").awaitText("Step 2 of 2");
    user.server().destroy();
    Sandbox.eventually().until(() -> user.servers().isEmpty());
    assertThat(user.work.resolve("made")).isDirectory();
    assertThat(user.audit())
        .map(row -> row.path("author").asText() + " " + row.path("outcome").asText())
        .containsExactly("runbook ran", "runbook declined");
  }

  @Test
  void insideAPaneItUsesThatPaneAndAnAgentsStartDeclinesWhatWaits() throws IOException {
    Screen screen = user.open().awaitText(Sandbox.PROMPT);
    screen.type("gatemux runbook a.md\r").awaitText("Step 1 of 2", "destructive");
    screen.answer("Run step", "\r").awaitText("Step 2 of 2");
    assertThat(user.work.resolve("made")).isDirectory();
    assertThat(user.ok("list-panes", "-a").lines()).hasSize(1);
    user.ok("agent", "cat");
    eventually()
        .untilAsserted(
            () ->
                assertThat(user.audit())
                    .filteredOn(row -> row.path("outcome").asText().equals("declined"))
                    .map(row -> row.path("command").asText())
                    .containsExactly("rm -r made"));
  }

  @Test
  void withNoTerminalItOnlyChecks() {
    assertThat(user.run("runbook", "--check", "a.md").exit()).isEqualTo(10);
    assertThat(user.servers()).isEmpty();
    assertThat(user.run("runbook", "none.md").err()).contains("none.md: no such file");
    Sandbox.Ran headless = user.run("runbook", "a.md");
    assertThat(headless.exit()).isEqualTo(2);
    assertThat(headless.err()).contains("needs a terminal", "--check");
  }
}
