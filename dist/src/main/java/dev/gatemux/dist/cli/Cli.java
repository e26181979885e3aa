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

  /** The names that {@link #command} knows. Help, the man page and completions follow this. */
  static final List<String> COMMANDS =
      List.of(
          "approvals",
          "audit",
          "check",
          "doctor",
          "hook",
          "host",
          "install",
          "mcp",
          "never",
          "pack",
          "review",
          "rules",
          "runbook",
          "undo",
          "uninstall");

  private Cli() {}

  public static boolean handles(String[] args) {
    return args.length > 0
        && switch (args[0]) {
          case "help", "-h", "--help", "-V", "--version" -> true;
          case "approvals" -> args.length != 2 || !args[1].equals("clear");
          case "runbook" -> hasLongOption(args);
          default -> COMMANDS.contains(args[0]);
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
        case "help", "-h", "--help" ->
            new HelpCommand(console).run(List.of(args).subList(1, args.length));
        case "-V", "--version" -> console.print("gatemux " + version() + "\n");
        case "profile", "dry-run" -> new SwitchCommand(console).run(args);
        default -> Commands.run(command(args[0], console), args, console);
      };
    } finally {
      console.flush();
    }
  }

  static Object command(String name, Console console) {
    return switch (name) {
      case "approvals" -> new ApprovalsCommand(console);
      case "audit" -> new AuditCommand(console);
      case "check" -> new CheckCommand(console);
      case "doctor" -> new DoctorCommand(console);
      case "hook" -> new HookCommand(console);
      case "host" -> new HostCommand(console);
      case "install" -> new InstallCommand(console);
      case "mcp" -> new McpCommand(console);
      case "never" -> new NeverCommand(console);
      case "pack" -> new PackCommand(console);
      case "review" -> new ReviewCommand(console);
      case "rules" -> new RulesCommand(console);
      case "runbook" -> new RunbookCommand(console);
      case "undo" -> new UndoCommand(console);
      case "uninstall" -> new InstallCommand.Uninstall(console);
      default -> throw new IllegalArgumentException("unknown command: " + name);
    };
  }

  /** The script that started this process. */
  static Path launcher() {
    return Path.of(System.getProperty("gatemux.launcher", "gatemux"));
  }

  public static String version() {
    return requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
