package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.dist.forward.Rsyslog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What reaches the log, and what must not, through the packaged program. */
class NothingLostIT extends EndToEnd {
  private Path state() {
    return user.root.resolve("state/gatemux");
  }

  private List<String> commands() {
    return user.audit().stream().map(row -> row.get("command").asText()).toList();
  }

  @Test
  void aDestructiveCommandFindsItsOwnRowInTheFile() throws IOException {
    Files.createFile(user.work.resolve("old"));
    Screen screen = user.open().awaitText(PROMPT);
    screen.type("echo rows=$(grep -c 'rm ol[d]' \"$XDG_STATE_HOME\"/*/audit.jsonl); rm old\r");
    screen.awaitText("rows=1");
  }

  @Test
  void aKilledServerLeavesEveryCommandThatRan() throws IOException {
    Random random = new Random(8);
    for (int round = 0; round < 3; round++) {
      String name = "touch r" + round + "-";
      Screen screen = user.open().awaitText(PROMPT);
      ProcessHandle server = user.server();
      screen.type(
          IntStream.range(0, 60).mapToObj(i -> name + i + "\r").collect(Collectors.joining()));
      Path reached = user.work.resolve("r" + round + "-" + random.nextInt(20));
      eventually().until(() -> Files.exists(reached));
      server.destroyForcibly();
      screen.awaitExit();
      assertThat(user.ok("audit", "verify")).contains("intact");
    }
    assertThat(commands())
        .containsAll(Stream.of(user.work.toFile().list()).map(file -> "touch " + file).toList());
  }

  @Test
  void twoServersAndTheCommandLineShareOneChainPastATornRow() throws IOException {
    Screen one = user.open("-L", "one").awaitText(PROMPT);
    Screen two = user.open("-L", "two").awaitText(PROMPT);
    user.ok("never", "add", "acme purge");
    Files.writeString(state().resolve("audit.jsonl"), "{\"v\":1,\"seq\":", APPEND);
    one.type("true one\r".repeat(30));
    two.type("true two\r".repeat(30));
    user.ok("never", "add", "acme wipe");
    eventually()
        .until(() -> commands().stream().filter(row -> row.startsWith("true")).count() == 60);
    assertThat(user.ok("audit", "verify")).contains("a torn row", "intact");
    assertThat(commands()).anyMatch(row -> row.contains("acme wipe"));
  }

  @Test
  void anUnwritableLogWarnsAsksAndCatchesUpByItself() throws IOException {
    Path obstacle = Files.createDirectories(state().resolve("audit.jsonl"));
    Screen screen = user.open().awaitText(PROMPT);
    screen.type("echo $((6*7))\r").awaitText("42", "log not written");
    screen.type("mkdir made\r").awaitText("Run anyway", "audit log");
    assertThat(user.work.resolve("made")).doesNotExist();
    screen.answer("Run anyway", "y");
    eventually().until(() -> Files.exists(user.work.resolve("made")));
    screen.awaitCount(PROMPT, 3);
    Files.delete(obstacle);
    screen.awaitGone("log not written");
    assertThat(commands()).containsExactly("echo $((6*7))", "mkdir made");
    assertThat(user.ok("audit", "verify")).contains("intact");
  }

  @Test
  void aSecretReachesNoFileAndNoLogService() throws IOException {
    Path socket = user.root.resolve("syslog");
    user.config("forward = ['syslog:" + socket + "']");
    try (Rsyslog rsyslog = new Rsyslog(socket)) {
      Screen screen = user.open().awaitText(PROMPT);
      screen.type("API_TOKEN=hunter2 tail -f /dev/null\r");
      user.ok("new-window", "-n", "TOKEN=hunter2", "DB_PASSWORD=hunter2 cat");
      user.ok("new-window", "sh -c 'cat' https://app:hunter2@db/shop");
      user.ok("workspace", "save", "mine");
      user.ok("never", "add", "acme --password hunter2x");
      assertThat(rsyslog.awaitText("acme --password"))
          .anyMatch(line -> line.contains("API_TOKEN=***"))
          .noneMatch(line -> line.contains("hunter2"));
      ProcessHandle server = user.server();
      server.destroy();
      eventually().until(() -> user.servers().isEmpty());
    }
    try (Stream<Path> state = Files.walk(state());
        Stream<Path> saved = Files.walk(user.root.resolve("config/gatemux/workspaces"))) {
      List<Path> files = Stream.concat(state, saved).filter(Files::isRegularFile).toList();
      assertThat(files).filteredOn(file -> file.toString().endsWith(".toml")).hasSize(2);
      for (Path file : files) {
        assertThat(file).content(ISO_8859_1).doesNotContain("hunter2");
      }
    }
  }
}
