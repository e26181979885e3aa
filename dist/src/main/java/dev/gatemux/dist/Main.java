package dev.gatemux.dist;

import dev.gatemux.dist.cli.Cli;
import dev.gatemux.dist.client.Client;
import dev.gatemux.dist.server.Server;
import dev.gatemux.gate.config.ConfigException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntSupplier;

/** Becomes the server, a command that needs no server, or a client. */
public final class Main {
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
    System.exit(code);
  }

  private static int run(String[] args, Map<String, String> environment) throws IOException {
    if (args.length > 1 && args[0].equals(Client.SERVE)) {
      Server.run(Path.of(args[1]), args.length > 2 ? Path.of(args[2]) : null, environment);
      return 0;
    }
    Path folder = Path.of("").toAbsolutePath();
    IntSupplier offline =
        () -> Cli.run(args, environment, folder, System.in, System.out, System.err);
    if (Cli.handles(args)) {
      return offline.getAsInt();
    }
    return Client.run(
        Inherited.arguments(args.length), environment, Cli.standsIn(args) ? offline : null);
  }
}
