package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.agents.mcp.RawClient;
import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A limit on the size of one process's files cuts its writes short, as a full disk does. */
class FullDiskIT extends EndToEnd {
  private static final String FULL = "--fsize=20:";
  private static final String PRECIOUS = "more than the twenty bytes that fit";

  @Test
  void theServerRefusesWhatItCannotKeepAndCatchesUp() throws Exception {
    user.config("profile = 'work'\n");
    Path victim = Files.writeString(user.work.resolve("victim"), PRECIOUS);
    Screen screen = user.open(160, 30, Sandbox.launcher()).awaitText(PROMPT);
    String server = "--pid=" + user.server().pid();
    limit(server, FULL);

    user.ok("rename-session", "renamed");
    screen.awaitText("Sessions cannot be saved");
    screen.type("rm victim\r").answer("Back up, then run", "b");
    screen.awaitText("log not written").answer("undo save", "y").awaitText("did not run");
    assertThat(victim).hasContent(PRECIOUS);
    assertThat(user.run("workspace", "save", "mine").err()).contains("too large");

    limit(server, "--fsize=unlimited:");
    screen.awaitGone("log not written");
    assertThat(user.audit())
        .map(row -> row.get("outcome").asText() + " " + row.get("command").asText())
        .containsExactly("confirmed gatemux undo save " + victim, "declined rm victim");
    assertThat(user.ok("audit", "verify")).contains("intact");
    eventually()
        .ignoreExceptions()
        .untilAsserted(
            () ->
                assertThat(files("state/gatemux/sessions"))
                    .singleElement()
                    .satisfies(saved -> assertThat(saved).content().contains("renamed")));
    assertThat(files("state/gatemux/backups")).isEmpty();
    assertThat(files("config/gatemux/workspaces")).isEmpty();
  }

  @Test
  void aSessionThatIsRestoredButCannotBeSavedIsOfferedAgain() throws Exception {
    user.ok("new-session", "-d", "-s", "lost");
    eventually().until(() -> user.root.resolve("state/gatemux/sessions").toFile().exists());
    user.server().destroy();
    eventually().until(() -> user.servers().isEmpty());
    user.ok("start-server", ";", "set", "-s", "exit-empty", "off");
    ProcessHandle server = user.server();
    limit("--pid=" + server.pid(), FULL);

    user.ok("restore", "-d");
    server.destroy();
    eventually().until(() -> user.servers().isEmpty());

    assertThat(user.ok("restore", "-l")).startsWith("lost:");
  }

  @Test
  void anEditThatDoesNotFitLeavesNoPartOfItself() throws Exception {
    Path config = user.config("# " + PRECIOUS + "\n");
    Files.writeString(user.work.resolve("shop.toml"), "name = 'shop'\n# " + PRECIOUS + "\n");
    user.ok("pack", "import", "shop.toml");
    Files.writeString(user.work.resolve("shop.toml"), "name = 'shop'\nfloor = 'work'\n");

    for (String line :
        List.of("never add acme", "pack import shop.toml", "pack export shop copy.toml")) {
      Process edit = startFull(line.split(" "));
      assertThat(new String(edit.getErrorStream().readAllBytes(), UTF_8))
          .as(line)
          .contains("too large");
      assertThat(edit.waitFor()).isNotZero();
    }

    assertThat(config).content().isEqualTo("# " + PRECIOUS + "\n");
    assertThat(config.resolveSibling("packs/shop.toml")).content().contains(PRECIOUS);
    assertThat(files("config")).noneMatch(file -> file.toString().endsWith(".new"));
    assertThat(user.work.resolve("copy.toml")).doesNotExist();
  }

  @Test
  void anAgentsWriteWithNoRoomForItsCheckpointIsNotMade() throws Exception {
    Path file = Files.writeString(user.work.resolve("notes"), PRECIOUS);
    user.ok("new-session", "-d");
    Process mcp = startFull("mcp", "--permission-mode", "auto");
    RawClient agent = new RawClient(mcp.getInputStream(), mcp.getOutputStream()).initialize();

    assertThat(agent.call("write_file", "path", "notes", "content", "x").error())
        .contains("too large");
    assertThat(file).hasContent(PRECIOUS);

    limit("--pid=" + mcp.pid(), "--fsize=unlimited:");
    agent.call("write_file", "path", "notes", "content", "x").ok();
    user.ok("review", "undo", "--all");
    assertThat(file).hasContent(PRECIOUS);
  }

  private Process startFull(String... args) throws IOException {
    return user.start(
        Stream.concat(Stream.of(prlimit(), FULL), Sandbox.launcher(args).stream()).toList());
  }

  private void limit(String process, String size) throws Exception {
    assertThat(user.start(List.of(prlimit(), process, size)).waitFor()).isZero();
  }

  private static String prlimit() {
    return Programs.require("prlimit").toString();
  }

  private List<Path> files(String folder) throws IOException {
    try (Stream<Path> all = Files.walk(user.root.resolve(folder))) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
