package dev.gatemux.agents.mcp;

import dev.gatemux.agents.checkpoint.Checkpoints;
import dev.gatemux.agents.run.link.ServerLink;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a tool server of its own, between a raw client and a scripted gatemux server. */
abstract class Served {
  final ScriptedServer server = new ScriptedServer();
  Path home;
  Path project;
  Path state;
  RawClient agent;
  private FutureTask<Object> serving;

  @BeforeEach
  final void serve(@TempDir Path folder) throws IOException {
    home = folder.toRealPath();
    project = Files.createDirectory(home.resolve("project"));
    state = home.resolve("state");
    var setting =
        new Setting(
            "1.0",
            opening -> Optional.of(ServerLink.open(server, opening)),
            new Checkpoints(state),
            project,
            home,
            Map.of(),
            null,
            Duration.ofMinutes(1));
    Pipe requests = Pipe.open();
    Pipe responses = Pipe.open();
    agent =
        new RawClient(
            Channels.newInputStream(responses.source()), Channels.newOutputStream(requests.sink()));
    serving =
        new FutureTask<>(
            () -> {
              try (var in = Channels.newInputStream(requests.source());
                  var out = Channels.newOutputStream(responses.sink())) {
                new ToolServer(setting, in, out).serve();
                return true;
              }
            });
    Thread.ofPlatform().daemon().start(serving);
  }

  @AfterEach
  final void leave() throws Exception {
    agent.closeInput();
    serving.get(15, TimeUnit.SECONDS);
  }

  Path file(String name, String text) throws IOException {
    Path file = project.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  Path link(String name, String target) throws IOException {
    Files.deleteIfExists(project.resolve(name));
    return Files.createSymbolicLink(project.resolve(name), Path.of(target));
  }
}
