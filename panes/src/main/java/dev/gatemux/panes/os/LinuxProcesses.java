package dev.gatemux.panes.os;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Processes as {@code /proc} shows them. It calls no C. */
final class LinuxProcesses implements Processes {
  private static final int LONGEST_FILE = 256 * 1024;

  // Fields of /proc/PID/stat, counted from the one after the name.
  private static final int STATE = 0;
  private static final int PARENT = 1;
  private static final int GROUP = 2;
  private static final int SESSION = 3;
  private static final int TERMINAL = 4;
  private static final int FOREGROUND_GROUP = 5;
  private static final int THREADS = 17;

  @Override
  public @Nullable Status status(int pid) {
    String stat = read(pid, "stat");
    if (stat.isEmpty()) {
      return null;
    }
    int nameEnd = stat.lastIndexOf(')');
    String[] fields = stat.substring(nameEnd + 2).split(" ", THREADS + 2);
    return new Status(
        pid,
        stat.substring(stat.indexOf('(') + 1, nameEnd),
        fields[STATE].equals("Z"),
        Integer.parseInt(fields[PARENT]),
        Integer.parseInt(fields[GROUP]),
        Integer.parseInt(fields[SESSION]),
        Integer.parseInt(fields[TERMINAL]),
        Integer.parseInt(fields[FOREGROUND_GROUP]),
        fields[THREADS].equals("1"));
  }

  @Override
  public List<Integer> children(Status parent, int enough) {
    int pid = parent.pid();
    String[] threads =
        parent.oneThread()
            ? new String[] {Integer.toString(pid)}
            : new File("/proc/" + pid + "/task").list();
    List<Integer> children = new ArrayList<>();
    for (int i = 0; threads != null && i < Math.min(threads.length, enough); i++) {
      for (String child : read(pid, "task/" + threads[i] + "/children").split(" ")) {
        if (!child.isBlank()) {
          children.add(Integer.valueOf(child));
        }
      }
    }
    return children;
  }

  @Override
  public List<String> arguments(int pid) {
    return OsText.strings(read(pid, "cmdline"));
  }

  @Override
  public List<String> environment(int pid) {
    return OsText.strings(read(pid, "environ"));
  }

  @Override
  public boolean withholdsEnvironments() {
    return false;
  }

  @Override
  public @Nullable String folder(int pid) {
    return link(pid + "/cwd");
  }

  @Override
  public @Nullable String input(int pid) {
    return link(pid + "/fd/0");
  }

  @Override
  public boolean sharesFiles(int pid) {
    String mounts = link(pid + "/ns/mnt");
    return "/".equals(link(pid + "/root")) && mounts != null && mounts.equals(link("self/ns/mnt"));
  }

  @Override
  public List<String> ownArguments() throws IOException {
    return OsText.strings(read("self/cmdline", Integer.MAX_VALUE));
  }

  @Override
  public List<String> ownEnvironment() throws IOException {
    return OsText.strings(read("self/environ", Integer.MAX_VALUE));
  }

  private static @Nullable String link(String name) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/" + name)).toString();
    } catch (IOException goneOrPrivate) {
      return null;
    }
  }

  private static String read(int pid, String file) {
    try {
      return read(pid + "/" + file, LONGEST_FILE);
    } catch (IOException goneOrPrivate) {
      return "";
    }
  }

  private static String read(String name, int longest) throws IOException {
    try (InputStream in = new FileInputStream("/proc/" + name)) {
      return OsText.decode(in.readNBytes(longest));
    }
  }
}
