package dev.gatemux.dist.cli;

import static java.util.Objects.requireNonNullElse;

import dev.gatemux.gate.config.Folders;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The door to the commands that need no server. It loads nothing until one of them runs. */
public final class Cli {
  static final int NOT_FOUND = 1;
  static final int USAGE_OR_CONFIG = 2;

  /** The names that {@link #command} knows. */
  static final List<String> COMMANDS =
      List.of(
          "approvals",
          "audit",
          "check",
          "hook",
          "host",
          "mcp",
          "never",
          "pack",
          "review",
          "rules",
          "undo");

  private Cli() {}

  public static boolean handles(String[] args) {
    return args.length > 0
        && switch (args[0]) {
          case "check",
              "rules",
              "audit",
              "host",
              "hook",
              "never",
              "pack",
              "undo",
              "mcp",
              "review",
              "approvals",
              "help",
              "-h",
              "--help",
              "-V",
              "--version" ->
              true;
          case "runbook" -> hasLongOption(args);
          default -> false;
        };
  }

  /** The verb {@code runbook} has none, and {@code runbook --check} has only those. */
  private static boolean hasLongOption(String[] args) {
    for (String arg : args) {
      if (arg.equals("--")) {
        return false;
      }
      if (arg.startsWith("--") || arg.equals("-h")) {
        return true;
      }
    }
    return false;
  }

  /** Whether a verb can be answered from the config when there turns out to be no server. */
  public static boolean standsIn(String[] args) {
    return args.length > 0 && (args[0].equals("profile") || args[0].equals("dry-run"));
  }

  /**
   * Runs a command that {@link #handles} or {@link #standsIn} accepts, and returns its exit code.
   */
  public static int run(
      String[] args,
      Map<String, String> environment,
      Path folder,
      InputStream in,
      OutputStream out,
      OutputStream err) {
    return run(args, new Console(environment, () -> Folders.of(environment), folder, in, out, err));
  }

  static int run(String[] args, Console console) {
    try {
      return switch (args[0]) {
        case "help" -> new HelpCommand(console).run(List.of(args).subList(1, args.length));
        case "-V", "--version" -> console.print("gatemux " + version() + "\n");
        case "check" -> Commands.run(new CheckCommand(console), args, console);
        case "runbook" -> Commands.run(new RunbookCommand(console), args, console);
        case "rules" -> Commands.run(new RulesCommand(console), args, console);
        case "audit" -> Commands.run(new AuditCommand(console), args, console);
        case "never" -> Commands.run(new NeverCommand(console), args, console);
        case "pack" -> Commands.run(new PackCommand(console), args, console);
        case "undo" -> Commands.run(new UndoCommand(console), args, console);
        case "hook" -> Commands.run(new HookCommand(console), args, console);
        case "mcp" -> Commands.run(new McpCommand(console), args, console);
        case "review" -> Commands.run(new ReviewCommand(console), args, console);
        case "approvals" -> Commands.run(new ApprovalsCommand(console), args, console);
        case "host" -> Commands.run(new HostCommand(console), args, console);
        case "profile", "dry-run" -> new SwitchCommand(console).run(args);
        default -> console.print(Help.TEXT);
      };
    } finally {
      console.flush();
    }
  }

  static Object command(String name, Console console) {
    return switch (name) {
      case "approvals" -> new ApprovalsCommand(console);
      case "review" -> new ReviewCommand(console);
      case "audit" -> new AuditCommand(console);
      case "check" -> new CheckCommand(console);
      case "hook" -> new HookCommand(console);
      case "host" -> new HostCommand(console);
      case "mcp" -> new McpCommand(console);
      case "never" -> new NeverCommand(console);
      case "pack" -> new PackCommand(console);
      case "rules" -> new RulesCommand(console);
      case "undo" -> new UndoCommand(console);
      default -> throw new IllegalArgumentException("unknown command: " + name);
    };
  }

  public static String version() {
    return requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
