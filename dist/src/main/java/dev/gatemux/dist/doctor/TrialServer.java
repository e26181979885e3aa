package dev.gatemux.dist.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.audit.LogFolder;
import dev.gatemux.gate.backup.Store;
import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.UnixSockets;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A real server with a socket, a config and a log of its own, which leaves nothing behind. */
final class TrialServer implements AutoCloseable {
  private static final int VERB_SECONDS = 20;
  private static final int ENDING_SECONDS = 5;

  /** What a verb printed, to either stream. */
  record Reply(int exit, String text) {}

  private final Path launcher;
  private final Path scratch;
  private final Path socket;
  private final Map<String, String> environment;
  private final Thread onInterrupt = new Thread(this::end);
  private boolean ended;

  TrialServer(Path launcher, Path sockets, Map<String, String> user, String config)
      throws IOException {
    this.launcher = launcher;
    // No longer than "default", so that it fits wherever that does.
    socket = sockets.resolve("+" + Long.toHexString(ProcessHandle.current().pid()));
    if (Files.exists(socket)) {
      throw new IOException(socket + " is in use");
    }
    scratch = Files.createTempDirectory(sockets, "doctor");
    environment = new HashMap<>(user);
    environment.remove("GATEMUX");
    environment.put("XDG_CONFIG_HOME", scratch.resolve("config").toString());
    environment.put("XDG_STATE_HOME", scratch.resolve("state").toString());
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    Path settings = Files.createDirectories(scratch.resolve("config/gatemux"));
    Files.writeString(settings.resolve("config.toml"), config);
  }

  Path scratch() {
    return scratch;
  }

  LogFolder log() {
    return new LogFolder(scratch.resolve("state/gatemux"));
  }

  /** Starts it and a session, after these verbs. The shell gets the user's own XDG folders back. */
  Reply start(List<String> first, Map<String, String> user) throws IOException {
    List<String> verbs = new ArrayList<>(first);
    for (String name : List.of("XDG_CONFIG_HOME", "XDG_STATE_HOME")) {
      String own = user.get(name);
      verbs.addAll(
          own == null
              ? List.of(";", "set-environment", "-gr", name)
              : List.of(";", "set-environment", "-g", name, own));
    }
    verbs.addAll(List.of(";", "new-session", "-d", "-x", "120", "-y", "40"));
    return run(verbs.toArray(String[]::new));
  }

  synchronized Reply run(String... verb) throws IOException {
    if (ended) {
      throw new IOException("interrupted");
    }
    Path output = scratch.resolve("output");
    ProcessBuilder builder = new ProcessBuilder(launcher.toString(), "-S", socket.toString());
    builder.command().addAll(List.of(verb));
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.redirectInput(new File("/dev/null"));
    Process client = builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    client.onExit().completeOnTimeout(client, VERB_SECONDS, TimeUnit.SECONDS).join();
    if (client.isAlive()) {
      client.destroyForcibly();
      throw new IOException(verb[0] + " got no answer in " + VERB_SECONDS + " seconds");
    }
    return new Reply(client.exitValue(), new String(Files.readAllBytes(output), UTF_8).strip());
  }

  @Override
  public void close() {
    end();
    try {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    } catch (IllegalStateException alreadyEnding) {
      // The hook has nothing left to do.
    }
  }

  private synchronized void end() {
    ended = true;
    try {
      try (Descriptor door = UnixSockets.connect(socket)) {
        if (door != null) {
          ProcessHandle.of(UnixSockets.peer(door).pid()).ifPresent(TrialServer::kill);
        }
      }
      Store.deleteTree(scratch);
      Files.deleteIfExists(socket);
    } catch (IOException litter) {
      // It lies in the temporary folder, and the diagnosis stands.
    }
  }

  /** The shell is killed outright, so that no exit trap of the user's saves anything. */
  private static void kill(ProcessHandle server) {
    server.children().forEach(ProcessHandle::destroyForcibly);
    server.destroyForcibly();
    server.onExit().completeOnTimeout(server, ENDING_SECONDS, TimeUnit.SECONDS).join();
  }
}
