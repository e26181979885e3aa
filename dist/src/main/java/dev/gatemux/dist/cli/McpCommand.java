package dev.gatemux.dist.cli;

import dev.gatemux.agents.checkpoint.Checkpoints;
import dev.gatemux.agents.mcp.Setting;
import dev.gatemux.agents.mcp.ToolServer;
import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.dist.client.AgentDoor;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Words;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code gatemux mcp}. */
@Command(
    name = "gatemux mcp",
    description =
        "Serves a coding agent over MCP on standard input and output. Its commands run in a pane,"
            + " its files are those of this folder, and every call passes the gate.",
    sortOptions = false,
    footer = {
      "",
      "Give this command to your agent as an MCP server.",
      "",
      "Example:",
      "  gatemux mcp --permission-mode auto"
    })
final class McpCommand implements Callable<Integer> {
  private final Console console;

  @Option(
      names = "--permission-mode",
      paramLabel = "M",
      description = "default, auto, acceptEdits, plan, dontAsk or bypassPermissions")
  private @Nullable String mode;

  @Option(
      names = "--dangerously-skip-permissions",
      description = "the same as --permission-mode bypassPermissions")
  private boolean bypass;

  @Option(
      names = "--approval-timeout",
      paramLabel = "SECONDS",
      description = "how long a step waits for you before it is declined (600)")
  private int patience = 600;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "print this")
  boolean help;

  McpCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    if (patience < 1 || patience > Opening.LONGEST_WAIT) {
      throw new IllegalArgumentException("--approval-timeout takes 1 to " + Opening.LONGEST_WAIT);
    }
    var setting =
        new Setting(
            Cli.version(),
            new AgentDoor(),
            new Checkpoints(console.folders().state()),
            console.folder().toRealPath(),
            console.folders().home(),
            console.environment(),
            mode(),
            Duration.ofSeconds(patience));
    // Only the protocol may reach standard output, whatever a library prints.
    System.setOut(System.err);
    new ToolServer(setting, System.in, new FileOutputStream(FileDescriptor.out)).serve();
    return 0;
  }

  private @Nullable Mode mode() {
    Mode named = mode == null ? null : Words.parse(Mode.values(), mode, "a mode");
    return bypass ? Mode.BYPASS_PERMISSIONS.chosenAfter(named) : named;
  }
}
