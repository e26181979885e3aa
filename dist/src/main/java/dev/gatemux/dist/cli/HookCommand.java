package dev.gatemux.dist.cli;

import dev.gatemux.agents.hook.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The help and set-up of {@code gatemux hook}. An agent's call goes to {@link HookProcess}. */
@Command(
    name = "gatemux hook",
    description =
        "Judges an agent's tool call, read as JSON from standard input, and answers in that"
            + " agent's dialect. Any failure exits 2, which blocks the call.",
    sortOptions = false,
    footer = {"", "Example:", "  gatemux hook setup claude"})
final class HookCommand extends CommandGroup {
  private static final String AGENTS = "claude, codex, gemini, copilot or cursor";

  @Parameters(
      paramLabel = "AGENT",
      arity = "0..1",
      description = AGENTS + "; without it, the call's own fields decide")
  @Nullable String agent;

  @Option(
      names = "--permission-mode",
      paramLabel = "M",
      description =
          "default, auto, acceptEdits, plan, dontAsk, bypassPermissions, or inherit for the"
              + " agent's own")
  @Nullable String mode;

  @Option(
      names = "--dangerously-skip-permissions",
      description = "the same as --permission-mode bypassPermissions")
  boolean skipPermissions;

  @Option(
      names = "--wait",
      paramLabel = "SECONDS",
      description = "how long a prompt stands; keep it under the agent's time-out for the hook")
  int wait;

  HookCommand(Console console) {
    super(console);
  }

  @Override
  public Integer call() {
    throw new IllegalArgumentException("see gatemux hook --help");
  }

  @Command(
      name = "setup",
      description = "Prints the settings that have an agent call the hook. It changes no file.",
      footer = {"", "Example:", "  gatemux hook setup cursor"})
  int setup(@Parameters(paramLabel = "AGENT", description = AGENTS) String name)
      throws IOException {
    Dialect dialect = Dialect.named(name);
    String launcher =
        Path.of(System.getProperty("gatemux.launcher", "gatemux")).normalize().toString();
    console.complain("merge this into " + dialect.file());
    return console.print(
        dialect == Dialect.CLAUDE
            ? dialect.settings(launcher, "--permission-mode", "inherit")
            : dialect.settings(launcher));
  }
}
