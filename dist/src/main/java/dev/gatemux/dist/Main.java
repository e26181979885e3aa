package dev.gatemux.dist;

import dev.gatemux.dist.cli.Cli;
import dev.gatemux.dist.cli.HookProcess;
import dev.gatemux.dist.cli.Manual;
import dev.gatemux.dist.client.AgentDoor;
import dev.gatemux.dist.client.Client;
import dev.gatemux.dist.server.Server;
import dev.gatemux.gate.config.ConfigException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Becomes the server, a command that needs no server, or a client. */
public final class Main {
  private static final int FAILED = 1;
  private static final int CANNOT_START = 2;

  private Main() {}

  public static void main(String[] args) {
    int code;
    try {
      code = run(args, Inherited.environment());
    } catch (ConfigException | IOException e) {
      System.err.println("gatemux: " + e.getMessage());
      code = CANNOT_START;
    } catch (RuntimeException | Error e) {
      System.err.println("gatemux: internal error: " + e);
      code = CANNOT_START;
    }
    end(code);
  }

  /** System.exit looks for a logger in every jar, which takes longer than the runtime's start. */
  private static void end(int code) {
    System.out.flush();
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      Runtime.getRuntime().halt(code);
    } catch (IllegalStateException signalled) {
      // A signal is ending the process already, and the exit code is that signal's.
    }
  }

  private static int run(String[] args, Map<String, String> environment) throws IOException {
    if (args.length > 0 && args[0].equals(Client.SERVE)) {
      Path socket = args.length > 1 ? Path.of(args[1]) : Client.socketNamed(null, environment);
      Server.run(socket, args.length > 2 ? Path.of(args[2]) : null, environment);
      return 0;
    }
    if (HookProcess.handles(args)) {
      return HookProcess.run(args, environment, new AgentDoor(), System.in);
    }
    Path folder = Path.of("").toAbsolutePath();
    IntSupplier offline =
        () -> Cli.run(args, environment, folder, System.in, System.out, System.err);
    if (Cli.handles(args)) {
      return offline.getAsInt();
    }
    return runVerbs(
        Inherited.arguments(args.length), environment, Cli.standsIn(args) ? offline : null);
  }

  /** The manual is loaded only when it is asked for, or after a failure. */
  private static int runVerbs(
      List<String> args, Map<String, String> environment, @Nullable IntSupplier withoutServer) {
    if (args.contains("--help")) {
      Optional<String> help = new Manual().helpAskedBy(Client.verbs(args));
      if (help.isPresent()) {
        System.out.print(help.get());
        return 0;
      }
    }
    int code = Client.run(args, environment, withoutServer);
    if (code == FAILED || code == CANNOT_START) {
      List<String> verbs = Client.verbs(args);
      // For has-session, failure is an answer that scripts wait for.
      if (!verbs.isEmpty() && !List.of("has", "has-session").contains(verbs.getFirst())) {
        new Manual().advice(verbs).ifPresent(System.err::println);
      }
    }
    return code;
  }
}
