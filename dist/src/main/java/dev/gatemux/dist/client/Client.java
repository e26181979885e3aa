package dev.gatemux.dist.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.dist.wire.Message;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.panes.os.PrivateFolder;
import dev.gatemux.tui.verbs.Needs;
import dev.gatemux.tui.verbs.Reference;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Finds the server, starting it if the command needs one, and has it run the command. */
public final class Client {
  /** The argument that makes the launcher start a server. */
  public static final String SERVE = "--serve";

  private static final int FAILED = 1;
  private static final int USAGE = 2;

  /** A server that is just ending may still take a connection, and then drops it unheard. */
  private static final int ATTEMPTS = 3;

  private static final long GLANCE_NANOS = 1_000_000;

  private final GlobalFlags flags;
  private final Map<String, String> environment;

  private Client(GlobalFlags flags, Map<String, String> environment) {
    this.flags = flags;
    this.environment = environment;
  }

  /** Returns the exit code. {@code withoutServer} stands in if no server is running. */
  public static int run(
      List<String> args, Map<String, String> environment, @Nullable IntSupplier withoutServer) {
    GlobalFlags flags;
    try {
      flags = GlobalFlags.parse(args);
      // As an unknown verb it would exit 1, which an agent takes as leave to run its call.
      if (flags.words().indexOf("hook") == 0) {
        throw new IOException("hook has to be the first argument; in a pane it finds its server");
      }
    } catch (IOException e) {
      System.err.println("gatemux: " + e.getMessage());
      return USAGE;
    }
    try {
      return new Client(flags, environment).converse(withoutServer);
    } catch (IOException e) {
      System.err.println("gatemux: " + e.getMessage());
      return FAILED;
    }
  }

  /** The words after the global flags; none if those cannot be read. */
  public static List<String> verbs(List<String> args) {
    try {
      return GlobalFlags.parse(args).words();
    } catch (IOException misused) {
      return List.of();
    }
  }

  private int converse(@Nullable IntSupplier withoutServer) throws IOException {
    Needs needs = Needs.of(flags.words());
    if (needs.terminal()) {
      OwnTerminal.prepare();
    }
    Path path = socketPath();
    var command = new Message.Command(folder().toString(), environment, flags.words());
    awaitEarlyServer(path);
    for (int attempt = 1; ; attempt++) {
      ServerLine socket = ServerLine.open(path, needs.terminal());
      if (socket == null && needs.server()) {
        String refusal = startServer(path);
        if (!refusal.isEmpty()) {
          System.err.print(refusal);
          return USAGE;
        }
        socket = ServerLine.open(path, needs.terminal());
        if (socket == null && attempt < ATTEMPTS) {
          continue;
        }
      }
      if (socket == null && withoutServer != null) {
        return withoutServer.getAsInt();
      }
      if (socket == null) {
        System.err.println(
            new Reference().fault(flags.words()).orElse("no server running on " + path));
        return FAILED;
      }
      Conversation conversation = new Conversation(socket);
      try {
        return conversation.run(command, needs);
      } catch (IOException e) {
        if (conversation.heard() || needs.input() || attempt == ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  /** A connection to the server that these variables lead to; null if none runs or was wanted. */
  static @Nullable ServerLine reach(Map<String, String> environment, boolean start)
      throws IOException {
    Client client = new Client(GlobalFlags.parse(List.of()), environment);
    Path path = client.socketPath();
    ServerLine socket = ServerLine.open(path, false);
    if (socket == null && start) {
      String refusal = client.startServer(path);
      if (!refusal.isEmpty()) {
        throw new IOException(refusal.replace("gatemux: ", "").strip());
      }
      socket = ServerLine.open(path, false);
    }
    return socket;
  }

  private Path socketPath() throws IOException {
    if (flags.socketPath() != null) {
      return folder().resolve(flags.socketPath());
    }
    String name = flags.socketName();
    String inside = environment.getOrDefault("GATEMUX", "");
    // In a pane that variable is "socket,pid,session". Scripts also use its name for the launcher.
    int end = inside.lastIndexOf(',', inside.lastIndexOf(',') - 1);
    if (name == null && end > 0) {
      return Path.of(inside.substring(0, end));
    }
    if (name != null && name.contains("/")) {
      throw new IOException("-L takes a name; for a path, use -S");
    }
    return socketNamed(name, environment);
  }

  /** The socket of {@code -L name}, or the usual one. */
  public static Path socketNamed(@Nullable String name, Map<String, String> environment)
      throws IOException {
    Path sockets = PrivateFolder.ensure(Folders.of(environment).sockets(PrivateFolder.user()));
    return sockets.resolve(name == null ? "default" : name);
  }

  /** The launcher may have started one. If that ends, starting another will tell why. */
  private static void awaitEarlyServer(Path socket) throws IOException {
    String pid = System.getProperty("gatemux.starting", "");
    if (!pid.isEmpty()) {
      var ended = ProcessHandle.of(Long.parseLong(pid)).map(ProcessHandle::onExit);
      while (!socket.toFile().exists() && ended.isPresent() && !ended.get().isDone()) {
        LockSupport.parkNanos(GLANCE_NANOS);
      }
    }
  }

  /** Returns once it listens, with nothing; or with what it said instead of starting. */
  private String startServer(Path socket) throws IOException {
    ProcessBuilder server =
        new ProcessBuilder(System.getProperty("gatemux.launcher"), SERVE, socket.toString());
    if (flags.file() != null) {
      server.command().add(folder().resolve(flags.file()).toString());
    }
    server.environment().clear();
    server.environment().putAll(environment);
    server.redirectInput(new File("/dev/null")).redirectErrorStream(true);
    return new String(server.start().getInputStream().readAllBytes(), UTF_8);
  }

  private static Path folder() {
    return Path.of("").toAbsolutePath();
  }
}
