package dev.gatemux.panes.pty;

import dev.gatemux.panes.os.Abi;
import dev.gatemux.panes.os.Platform;
import dev.gatemux.panes.os.Processes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A process that a pane's keys can reach.
 *
 * @param argv never empty
 * @param foreground whether it has its terminal now; if not, it waits for a child that has
 */
public record Running(int pid, List<String> argv, boolean foreground) {
  /** A parallel build can have thousands, and a prompt is never that deep in one. */
  private static final int MOST_PROCESSES = 128;

  private static final Processes PROCESSES = Platform.CURRENT.processes();
  private static final List<String> SERVER_ARGV = argvOf((int) ProcessHandle.current().pid());

  /**
   * The foreground processes under {@code root} and those that wait for them, parents first. It
   * follows a program such as sudo or script into a pty of its own.
   */
  public static List<Running> under(int root) {
    Walk walk = new Walk();
    walk.visit(root, null);
    return walk.found;
  }

  /** The program's name, without its folder or a login shell's dash. */
  public String name() {
    String first = argv.getFirst();
    String name = first.substring(first.lastIndexOf('/') + 1);
    return name.startsWith("-") ? name.substring(1) : name;
  }

  /** The name that a person knows it by. Our own launcher turns into {@code java}. */
  public String title() {
    return argv.size() > 1 && argv.get(1).startsWith("-Dgatemux.") ? "gatemux" : name();
  }

  /** Whether it has not ended, or called exec, since it was found. */
  public boolean lives() {
    return argvOf(pid).equals(argv);
  }

  /** Null where it cannot be seen, as for another user's process. */
  public @Nullable String folder() {
    return PROCESSES.folder(pid);
  }

  /** Whether it sees the same files as the server does, rather than a container's. */
  public boolean sharesFiles() {
    return PROCESSES.sharesFiles(pid);
  }

  /** Whether its standard input is a terminal, or cannot be seen. */
  public boolean mayReadTerminal() {
    String input = PROCESSES.input(pid);
    return input == null || input.startsWith(Abi.PTY_PREFIX) || input.equals("/dev/tty");
  }

  /** The value that a variable had when the process last called exec. */
  public @Nullable String startedWith(String variable) {
    for (String entry : PROCESSES.environment(pid)) {
      if (entry.startsWith(variable + "=")) {
        return entry.substring(variable.length() + 1);
      }
    }
    return null;
  }

  /** A program that gives itself a title leaves empty arguments behind it. */
  private static List<String> argvOf(int pid) {
    List<String> all = PROCESSES.arguments(pid);
    int count = all.size();
    while (count > 0 && all.get(count - 1).isEmpty()) {
      count--;
    }
    return List.copyOf(all.subList(0, count));
  }

  private static boolean inFront(Processes.Status process) {
    return process.group() == process.inFront();
  }

  private static final class Walk {
    private final List<Running> found = new ArrayList<>();
    private int visited;

    void visit(int pid, Processes.@Nullable Status parent) {
      Processes.Status process = visited++ < MOST_PROCESSES ? PROCESSES.status(pid) : null;
      if (process == null || process.ended()) {
        return;
      }
      if (parent != null && process.terminal() != parent.terminal() && !inFront(parent)) {
        return;
      }
      int place = found.size();
      for (int child : PROCESSES.children(process, MOST_PROCESSES)) {
        visit(child, process);
      }
      if (inFront(process) || found.size() > place) {
        List<String> argv = argvOf(pid);
        // Between fork and exec a pane's first process is still a copy of the server.
        if (!argv.isEmpty() && !argv.equals(SERVER_ARGV)) {
          found.add(place, new Running(pid, argv, inFront(process)));
        }
      }
    }
  }
}
