package dev.gatemux.panes.pty;

import dev.gatemux.panes.os.OsText;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A process that a pane's keys can reach, as {@code /proc} shows it.
 *
 * @param argv never empty
 * @param foreground whether it has its terminal now; if not, it waits for a child that has
 */
public record Running(int pid, List<String> argv, boolean foreground) {
  /** A parallel build can have thousands, and a prompt is never that deep in one. */
  private static final int MOST_PROCESSES = 128;

  private static final int LONGEST_FILE = 256 * 1024;
  private static final List<String> SERVER_ARGV = words("self", "cmdline");

  /**
   * The foreground processes under {@code root} and those that wait for them, parents first. It
   * follows a program such as sudo or script into a pty of its own.
   */
  public static List<Running> under(int root) {
    Walk walk = new Walk();
    walk.visit(root, "", true);
    return walk.found;
  }

  /** The program's name, without its folder or a login shell's dash. */
  public String name() {
    String first = argv.getFirst();
    String name = first.substring(first.lastIndexOf('/') + 1);
    return name.startsWith("-") ? name.substring(1) : name;
  }

  /** Whether it has not ended, or called exec, since it was found. */
  public boolean lives() {
    return words(Integer.toString(pid), "cmdline").equals(argv);
  }

  /** Null where it cannot be seen, as for another user's process. */
  public @Nullable String folder() {
    return link("cwd");
  }

  /** Whether it sees the same files as the server does, rather than a container's. */
  public boolean sharesFiles() {
    String mounts = link("ns/mnt");
    return "/".equals(link("root")) && mounts != null && mounts.equals(link("../self/ns/mnt"));
  }

  /** Whether its standard input is a terminal, or cannot be seen. */
  public boolean mayReadTerminal() {
    String input = link("fd/0");
    return input == null || input.startsWith("/dev/pts/") || input.equals("/dev/tty");
  }

  /** The value that a variable had when the process last called exec. */
  public @Nullable String startedWith(String variable) {
    for (String entry : words(Integer.toString(pid), "environ")) {
      if (entry.startsWith(variable + "=")) {
        return entry.substring(variable.length() + 1);
      }
    }
    return null;
  }

  private @Nullable String link(String name) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/" + pid + "/" + name)).toString();
    } catch (IOException goneOrPrivate) {
      return null;
    }
  }

  private static List<String> words(String process, String file) {
    String text = read(process, file);
    return text.isEmpty() ? List.of() : List.of(text.split("\0"));
  }

  private static String read(String process, String file) {
    try (InputStream in = new FileInputStream("/proc/" + process + "/" + file)) {
      return OsText.decode(in.readNBytes(LONGEST_FILE));
    } catch (IOException goneOrPrivate) {
      return "";
    }
  }

  private static final class Walk {
    // Fields of /proc/PID/stat, counted from the one after the name.
    private static final int STATE = 0;
    private static final int GROUP = 2;
    private static final int TERMINAL = 4;
    private static final int FOREGROUND_GROUP = 5;
    private static final int THREADS = 17;

    private final List<Running> found = new ArrayList<>();
    private int visited;

    void visit(int pid, String parentsTerminal, boolean parentInFront) {
      String process = Integer.toString(pid);
      String stat = visited++ < MOST_PROCESSES ? read(process, "stat") : "";
      if (stat.isEmpty()) {
        return;
      }
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", THREADS + 2);
      boolean sameTerminal = fields[TERMINAL].equals(parentsTerminal);
      if (fields[STATE].equals("Z") || !(sameTerminal || parentInFront)) {
        return;
      }
      boolean inFront = fields[GROUP].equals(fields[FOREGROUND_GROUP]);
      int place = found.size();
      for (String thread : fields[THREADS].equals("1") ? List.of(process) : threads(process)) {
        for (String child : read(process, "task/" + thread + "/children").split(" ")) {
          if (!child.isBlank()) {
            visit(Integer.parseInt(child), fields[TERMINAL], inFront);
          }
        }
      }
      if (inFront || found.size() > place) {
        List<String> argv = words(process, "cmdline");
        // Between fork and exec a pane's first process is still a copy of the server.
        if (!argv.isEmpty() && !argv.equals(SERVER_ARGV)) {
          found.add(place, new Running(pid, argv, inFront));
        }
      }
    }

    private static List<String> threads(String process) {
      String[] names = Path.of("/proc", process, "task").toFile().list();
      return names == null
          ? List.of()
          : List.of(names).subList(0, Math.min(names.length, MOST_PROCESSES));
    }
  }
}
