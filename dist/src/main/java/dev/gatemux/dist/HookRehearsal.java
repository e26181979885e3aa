package dev.gatemux.dist;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.dist.cli.HookProcess;
import dev.gatemux.dist.client.AgentDoor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/**
 * What the build runs to record the hook's start-up cache. A cache comes from one process and one
 * real call takes only one path, so this makes a call for each line of its input, without the
 * server and with it.
 */
public final class HookRehearsal {
  private HookRehearsal() {}

  public static void main(String[] args) throws IOException {
    Map<String, String> environment = Inherited.environment();
    String[] unasked = {"hook", "--permission-mode", "dontAsk", "--wait", "1"};
    for (String line : new String(System.in.readAllBytes(), UTF_8).lines().toList()) {
      byte[] call = line.getBytes(UTF_8);
      HookProcess.run(args, environment, _ -> Optional.empty(), new ByteArrayInputStream(call));
      HookProcess.run(unasked, environment, new AgentDoor(), new ByteArrayInputStream(call));
    }
    Main.main(args);
  }
}
