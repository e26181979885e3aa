package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.agents.mcp.RawClient;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What a person sees of an agent, from its first prompt to the undo. */
class ApprovalsIT extends EndToEnd {
  private static final String ASKS = "Approve this step?";

  @Test
  void aRealPromptIsMarkedAndLeavesTheFocusAlone() throws Exception {
    Files.writeString(user.work.resolve("picture"), ASKS + "\n");
    Screen screen = user.open().awaitText(PROMPT);
    RawClient agent = user.mcp("default");

    agent.call("run_command", "command", "cat picture").ok();
    screen.awaitText(ASKS, "AI default");
    assertThat(screen.text()).doesNotContain("agent asks", "waiting");

    var step = agent.call("run_command", "command", "mkdir made");
    screen.answer("1 waiting · C-b a", "echo y$((6*7))\r").awaitText("agent asks", "y42");
    screen.type(PREFIX + "a").answer("y/Enter", "e").answer("Run as your own", "2\r");
    step.ok();
    screen.awaitGone("agent asks").awaitGone("waiting");
    assertThat(user.work.resolve("made2")).isDirectory();
    assertThat(user.work.resolve("made")).doesNotExist();

    var plan = agent.call("propose_plan", "plan", "1. Tidy up");
    screen.awaitText("agent asks", "1 waiting").answer("1. Tidy up", "r").answer("Note", "less\r");
    assertThat(plan.ok()).endsWith("less");

    screen.type(PREFIX + ":approvals\r").awaitText("REJECTED  run_command   mkdir made  (edited)");
  }

  @Test
  void reviewUndoesInTheAppButNotUnderDryRun() throws Exception {
    Path file = Files.writeString(user.work.resolve("a.txt"), "first\n");
    Screen screen = user.open().awaitText(PROMPT);
    RawClient agent = user.mcp("auto");
    agent.call("write_file", "path", "a.txt", "content", "second\n").ok();
    agent.call("write_file", "path", "b.txt", "content", "new\n").ok();

    screen.type(PREFIX + ":review\r").awaitText("2 files changed", "-first", "+second");
    screen.type("uy").awaitText("Undid 1 change", "1 file changed", "+new");
    assertThat(file).hasContent("first");

    user.ok("dry-run", "on");
    screen.type("ay").awaitText("nothing was undone");
    assertThat(user.work.resolve("b.txt")).exists();
    assertThat(user.audit())
        .filteredOn(row -> row.get("command").asText().startsWith("gatemux review undo"))
        .extracting(row -> row.get("outcome").asText())
        .containsExactly("ran", "dry-run");
  }
}
