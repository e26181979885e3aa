package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gatemux.dist.e2e.Sandbox.Ran;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The hook as an agent calls it. It runs nothing, so its commands are only text. */
class HookIT extends EndToEnd {
  private static String call(String tool, String input) {
    return "{'session_id':'s','tool_name':'%s','tool_input':{%s}}"
        .formatted(tool, input)
        .replace('\'', '"');
  }

  private static String bash(String command) {
    return call("Bash", "'command':'" + command + "'");
  }

  private Process start(String call, List<String> command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(user.work.toFile());
    builder.environment().clear();
    builder.environment().putAll(user.environment);
    Process hook = builder.start();
    try (OutputStream in = hook.getOutputStream()) {
      in.write(call.getBytes(UTF_8));
    }
    return hook;
  }

  private Process hook(String call, String... flags) throws IOException {
    var words = Stream.concat(Sandbox.launcher("hook").stream(), Stream.of(flags));
    return start(call, words.toList());
  }

  private static Ran end(Process hook) throws Exception {
    assertThat(hook.waitFor(60, TimeUnit.SECONDS)).isTrue();
    return new Ran(
        hook.exitValue(),
        new String(hook.getInputStream().readAllBytes(), UTF_8),
        new String(hook.getErrorStream().readAllBytes(), UTF_8));
  }

  private static String decision(Process hook) throws Exception {
    Ran ran = end(hook);
    assertThat(ran.exit()).as("%s", ran).isZero();
    return new ObjectMapper()
        .readTree(ran.out())
        .at("/hookSpecificOutput/permissionDecision")
        .asText("none");
  }

  private static void assertBlocks(Ran ran, String cause) {
    assertThat(ran.exit()).as("%s", ran).isEqualTo(2);
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err()).contains(cause).doesNotContain("\tat ");
  }

  private List<String> outcomes() {
    return user.audit().stream()
        .filter(row -> row.path("kind").asText().equals("command"))
        .map(row -> row.path("outcome").asText())
        .toList();
  }

  @Test
  void judgesAndLogsWithoutAServerAsItsSetUpCallsIt() throws Exception {
    String line =
        new ObjectMapper()
            .readTree(user.ok("hook", "setup", "claude"))
            .findPath("command")
            .asText();
    assertThat(decision(start(bash("ls"), List.of("/bin/sh", "-c", line)))).isEqualTo("none");
    assertThat(decision(hook(bash("mkdir d")))).isEqualTo("ask");
    assertThat(outcomes()).containsExactly("ran", "unanswered");
    user.ok("audit", "verify");
    assertThat(user.servers()).isEmpty();
  }

  @Test
  void everyFailureExitsTwo() throws Exception {
    assertBlocks(user.runWithInput("{", "hook"), "malformed JSON");
    assertBlocks(user.runWithInput(bash("ls"), "hook", "--nonsense"), "--nonsense");
    assertBlocks(user.runWithInput(bash("ls"), "-L", "other", "hook"), "first argument");
    user.config("profile = 7");
    assertBlocks(user.runWithInput(bash("ls"), "hook"), "config.toml:1");

    // A copy of the launcher, beside a runtime that fails as one without memory does.
    Path launcher = Files.createDirectories(user.root.resolve("broken/bin")).resolve("gatemux");
    Files.copy(Sandbox.LAUNCHER, launcher);
    Path java = Files.createDirectories(user.root.resolve("broken/runtime/bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\ncat >/dev/null\nexit 1\n").toFile().setExecutable(true);
    assertBlocks(end(start("", List.of("/bin/sh", launcher.toString(), "hook"))), "Java runtime");
  }

  @Test
  void followsTheLiveServerWithNobodyAttached() throws Exception {
    user.ok("new-session", "-d");
    assertThat(decision(hook(bash("rm old")))).isEqualTo("ask");
    user.ok("profile", "locked-down");
    assertThat(decision(hook(bash("rm old")))).isEqualTo("deny");
    assertThat(decision(hook(bash("ls")))).isEqualTo("none");
    user.ok("dry-run", "on");
    assertThat(decision(hook(bash("ls")))).isEqualTo("deny");
    assertThat(outcomes()).containsExactly("unanswered", "blocked", "ran", "dry-run");
  }

  @Test
  void allowsOnlyWhatAPersonApproved() throws Exception {
    Screen screen = user.open().awaitText(PROMPT);
    Process refused = hook(bash("mkdir refused"));
    screen.answer("mkdir refused", "n");
    assertThat(decision(refused)).isEqualTo("deny");

    Process trusted = hook(bash("mkdir trusted"));
    screen.answer("mkdir trusted", "a");
    assertThat(decision(trusted)).isEqualTo("allow");
    assertThat(decision(hook(bash("mkdir next")))).isEqualTo("none");
    assertThat(outcomes()).containsExactly("declined", "confirmed", "ran");
    assertThat(user.work).isEmptyDirectory();
  }

  @Test
  void showsADiffAgainIfItsFileChangedAndCanUndoTheWrite() throws Exception {
    Path file = Files.writeString(user.work.resolve("notes"), "first words\n");
    Screen screen = user.open().awaitText(PROMPT);
    Process write = hook(call("Write", "'file_path':'notes','content':'new words\\n'"));
    screen.awaitText("first words", "new words");
    Files.writeString(file, "second words\n");
    screen.answer("first words", "y").answer("second words", "y");
    assertThat(decision(write)).isEqualTo("allow");
    assertThat(user.audit()).map(row -> row.path("exit").asText()).containsExactly("1", "null");

    Files.writeString(file, "new words\n");
    user.ok("review", "undo", "--all");
    assertThat(file).hasContent("second words\n");
  }

  @Test
  void aPromptThatNobodyAnswersNeverLetsItsCallRun() throws Exception {
    Screen screen = user.open().awaitText(PROMPT);
    assertThat(decision(hook(bash("mkdir late"), "--wait", "1"))).isEqualTo("deny");

    Process abandoned = hook(bash("mkdir abandoned"));
    screen.awaitText("mkdir abandoned");
    abandoned.destroyForcibly();
    eventually()
        .untilAsserted(() -> assertThat(outcomes()).containsExactly("declined", "declined"));

    Process orphaned = hook(bash("mkdir orphaned"));
    screen.awaitText("mkdir orphaned");
    user.server().destroyForcibly();
    assertBlocks(end(orphaned), "the server ended");
    assertThat(decision(hook(bash("mkdir d")))).isEqualTo("ask");
  }
}
