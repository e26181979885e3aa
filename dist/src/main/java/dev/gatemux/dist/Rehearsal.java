package dev.gatemux.dist;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.dist.cli.Cli;
import dev.gatemux.dist.cli.HookProcess;
import dev.gatemux.dist.client.AgentDoor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * What the build runs to record a start-up cache for short commands. A cache comes from one process
 * and one real call takes only one path, so this makes a call for each line of its input: a hook's
 * JSON, without the server and with it, or the words of a command.
 */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Map<String, String> environment = Inherited.environment();
    String[] unasked = {"hook", "--permission-mode", "dontAsk", "--wait", "1"};
    for (String line : new String(System.in.readAllBytes(), UTF_8).lines().toList()) {
      byte[] call = line.getBytes(UTF_8);
      if (HookProcess.handles(args)) {
        HookProcess.run(args, environment, _ -> Optional.empty(), new ByteArrayInputStream(call));
        HookProcess.run(unasked, environment, new AgentDoor(), new ByteArrayInputStream(call));
      } else {
        Path folder = Path.of("").toAbsolutePath();
        Cli.run(line.split(" "), environment, folder, System.in, System.out, System.err);
      }
    }
    Main.main(args);
  }
}
