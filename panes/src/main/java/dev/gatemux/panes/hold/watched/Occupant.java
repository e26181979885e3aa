package dev.gatemux.panes.hold.watched;

import dev.gatemux.gate.risk.Language;
import dev.gatemux.panes.hold.watched.Prompt.Kind;
import dev.gatemux.panes.pty.Running;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The local process whose prompts a pane shows, or that carries another machine's.
 *
 * @param process null while a login is on its way and no process shows it yet
 * @param carrier whether what runs behind it cannot be seen from here
 * @param client the kind of its prompt, if it is no shell
 * @param covered whether it waits for a command of its own, which has the keys for now
 */
record Occupant(
    @Nullable Running process, boolean carrier, @Nullable Kind client, boolean covered) {
  static final Occupant EXPECTED = new Occupant(null, true, null, false);

  private static final Set<String> SHELLS =
      Set.of(
          "sh", "bash", "rbash", "dash", "ash", "zsh", "fish", "ksh", "ksh93", "mksh", "oksh",
          "yash", "csh", "tcsh", "nu", "elvish", "xonsh", "pwsh", "osh", "busybox");

  private static final Set<String> CARRIERS =
      Set.of(
          "ssh",
          "slogin",
          "mosh-client",
          "dbclient",
          "et",
          "telnet",
          "rlogin",
          "rsh",
          "plink",
          "session-manager-plugin",
          "tmux",
          "screen",
          "zellij",
          "abduco",
          "dtach",
          "picocom",
          "minicom",
          "tio",
          "cu",
          "lxc-attach",
          "nc",
          "ncat",
          "socat");

  /** These carry a session only for one of {@link #SESSION_VERBS}. */
  private static final Set<String> TOOLS =
      Set.of(
          "docker",
          "docker-compose",
          "podman",
          "nerdctl",
          "kubectl",
          "oc",
          "crictl",
          "lxc",
          "incus",
          "machinectl",
          "multipass",
          "tsh",
          "adb",
          "virsh",
          "fly",
          "flyctl",
          "heroku");

  private static final Set<String> SESSION_VERBS =
      Set.of("exec", "run", "attach", "debug", "rsh", "shell", "console", "ssh", "login");

  /** These are transparent once their child can be seen. */
  private static final Set<String> SWITCHES =
      Set.of("sudo", "su", "doas", "run0", "runuser", "pkexec", "login");

  private static final Map<String, Kind> CLIENTS =
      Map.of(
          "psql", Kind.POSTGRES,
          "pgcli", Kind.POSTGRES,
          "mysql", Kind.MYSQL,
          "mariadb", Kind.MYSQL,
          "mycli", Kind.MYSQL,
          "sqlite3", Kind.SQLITE,
          "litecli", Kind.SQLITE,
          "redis-cli", Kind.REDIS,
          "valkey-cli", Kind.REDIS,
          "sftp", Kind.SFTP);

  private static final Set<String> OPTIONS_WITH_VALUES =
      Set.of("--rcfile", "--init-file", "-o", "+o", "-O", "+O", "-C", "--init-command");

  /** The innermost of these processes, which come parents first, that shows or carries prompts. */
  static @Nullable Occupant among(List<Running> processes) {
    for (int at = processes.size() - 1; at >= 0; at--) {
      Running process = processes.get(at);
      String name = nameOf(process);
      boolean last = at == processes.size() - 1;
      boolean carrier = isCarrier(name, process.argv()) || (last && SWITCHES.contains(name));
      boolean shell = SHELLS.contains(name) && isInteractive(process.argv());
      // A subshell has its parent's arguments, and is part of the same conversation.
      boolean fork = at > 0 && processes.get(at - 1).argv().equals(process.argv());
      if ((carrier || shell || CLIENTS.containsKey(name))
          && !fork
          && (process.mayReadTerminal() || (at > 0 && relaysKeys(processes.get(at - 1))))) {
        boolean covered = shell && !processes.getLast().argv().equals(process.argv());
        return new Occupant(process, carrier, CLIENTS.get(name), covered);
      }
    }
    return null;
  }

  /** Whether a command is one after which a new prompt is due. */
  static boolean prompts(List<String> argv) {
    String name = new Running(0, argv, true).name();
    return isCarrier(name, argv)
        || CLIENTS.containsKey(name)
        || name.equals("su")
        || (SWITCHES.contains(name) && argv.getLast().startsWith("-"))
        || (SHELLS.contains(name) && isInteractive(argv));
  }

  /** The script that an interpreter runs, with its arguments; empty for any other process. */
  static List<String> script(Running process) {
    List<String> argv = process.argv();
    String name = process.name();
    boolean interpreter = SHELLS.contains(name) || name.startsWith("python") || name.equals("perl");
    return interpreter && argv.size() > 1 && !argv.get(1).startsWith("-")
        ? argv.subList(1, argv.size())
        : List.of();
  }

  static @Nullable Kind clientKind(String program) {
    return CLIENTS.get(program);
  }

  boolean isLocalShell() {
    return !carrier && client == null;
  }

  boolean lives() {
    return process != null && process.lives();
  }

  /** Tells one conversation from another; a process that calls exec begins a new one. */
  String key() {
    return process == null ? "" : process.pid() + " " + process.name();
  }

  /** The language of its shell prompts. */
  Language dialect() {
    return switch (process == null || carrier ? "" : process.name()) {
      case "zsh" -> Language.ZSH;
      case "fish" -> Language.FISH;
      default -> Language.BASH;
    };
  }

  /** Whether it hands what is typed down a pipe, as in {@code cat | sh}. */
  private static boolean relaysKeys(Running process) {
    boolean noFile = process.argv().stream().skip(1).allMatch(word -> word.startsWith("-"));
    return (process.name().equals("tee") || (process.name().equals("cat") && noFile))
        && process.mayReadTerminal();
  }

  private static String nameOf(Running process) {
    List<String> argv = process.argv();
    String name = process.name();
    return name.startsWith("python") && argv.size() > 1
        ? new Running(0, argv.subList(1, 2), true).name()
        : name;
  }

  private static boolean isCarrier(String name, List<String> argv) {
    return CARRIERS.contains(name)
        || (TOOLS.contains(name) && !Collections.disjoint(argv, SESSION_VERBS));
  }

  private static boolean isInteractive(List<String> argv) {
    for (int at = 1; at < argv.size(); at++) {
      String word = argv.get(at);
      boolean option = word.startsWith("-") || word.startsWith("+");
      if (OPTIONS_WITH_VALUES.contains(word)) {
        at++;
      } else if (option ? !word.startsWith("--") && word.contains("c") : !SHELLS.contains(word)) {
        return false;
      }
    }
    return true;
  }
}
