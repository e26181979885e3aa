package dev.gatemux.gate.preview;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Asks git about a repository that may be a stranger's, without running anything that it names.
 *
 * <p>Even {@code git status} runs the repository's fsmonitor, its clean filters, an index hook, the
 * same again in each submodule, and in a partial clone a fetch. Settings on the command line
 * outrank the repository's, so each of these is switched off there; filters have free names, which
 * are read first. Only the verbs in {@link #VERBS} are run, each with the options that keep it
 * quiet. Calls block, and end when their thread is interrupted.
 */
public final class Repo {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration GLANCE = Duration.ofMillis(50);
  private static final int MAX_RECORD = 1 << 16;
  private static final int MAX_FILTERS = 200;

  private static final List<String> SETTINGS =
      List.of(
          "core.fsmonitor=",
          "core.hooksPath=/dev/null",
          "core.alternateRefsCommand=",
          "diff.autoRefreshIndex=false",
          "log.showSignature=false",
          "protocol.allow=never",
          "status.submoduleSummary=false");

  private static final Map<String, List<String>> VERBS =
      Map.of(
          "config", List.of(),
          "rev-parse", List.of(),
          "rev-list", List.of(),
          "for-each-ref", List.of(),
          "ls-files", List.of(),
          "log", List.of("--no-show-signature", "--no-ext-diff", "--no-textconv", "--no-notes"),
          "status", List.of("--ignore-submodules=all"),
          "diff", List.of("--ignore-submodules=all", "--no-ext-diff", "--no-textconv"),
          "diff-index", List.of("--ignore-submodules=all", "--no-ext-diff", "--no-textconv"));

  /** The options with which {@code ls-files} opens no file. */
  private static final Set<String> ONLY_NAMES =
      Set.of("-z", "--full-name", "--others", "--ignored", "--exclude-standard", "--directory");

  /** What git needs to find the user's own settings, and the repository. */
  private static final List<String> PASSED =
      List.of(
          "PATH",
          "HOME",
          "XDG_CONFIG_HOME",
          "GIT_CONFIG_GLOBAL",
          "GIT_CONFIG_NOSYSTEM",
          "GIT_DIR",
          "GIT_WORK_TREE");

  private final Path folder;
  private final Map<String, String> environment;
  private final List<String> settings = new ArrayList<>(SETTINGS);
  private boolean filtersOff;

  /** Takes one record of git's output, as bytes because a name need not be UTF-8. */
  public interface Records {
    void accept(byte[] record) throws IOException;
  }

  private Repo(Path folder, Map<String, String> environment) {
    this.folder = folder;
    this.environment = environment;
  }

  /** Git as it would be run in this folder, by a user with this environment. */
  public static Repo in(Path folder, Map<String, String> environment) {
    return new Repo(folder, environment);
  }

  /** The top of the working tree that holds this folder. It runs nothing. */
  public static Optional<Path> topAbove(Path folder) {
    for (Path above = folder; above != null; above = above.getParent()) {
      if (isTop(above)) {
        return Optional.of(above);
      }
    }
    return Optional.empty();
  }

  static boolean isTop(Path folder) {
    return Files.exists(folder.resolve(".git"));
  }

  /**
   * A filter runs only on the content of the working tree. Asking for their names costs a process.
   */
  private static boolean mayFilter(List<String> command) {
    return switch (command.getFirst()) {
      case "config", "log" -> false;
      case "ls-files" ->
          !command.stream()
              .skip(1)
              .takeWhile(word -> !word.equals("--"))
              .allMatch(ONLY_NAMES::contains);
      default -> true;
    };
  }

  private void switchOffFilters() throws IOException {
    Set<String> filters = new LinkedHashSet<>();
    records(
        List.of("config", "--list", "--name-only", "-z"),
        record -> {
          String key = Names.text(record);
          if (key.startsWith("filter.")) {
            filters.add(key.substring(0, key.lastIndexOf('.')));
          }
          boolean unspellable = key.contains("=") || key.contains(Names.REPLACEMENT);
          if (filters.size() > MAX_FILTERS || (key.startsWith("filter.") && unspellable)) {
            throw new IOException("it has a filter that cannot be switched off");
          }
        });
    for (String filter : filters) {
      for (String key : List.of(".clean=", ".smudge=", ".process=", ".required=false")) {
        settings.add(filter + key);
      }
    }
  }

  /** The first line that a command prints, or nothing if it fails or prints none. */
  public Optional<String> line(String... command) throws IOException {
    List<String> first = new ArrayList<>();
    int exit =
        run(
            List.of(command),
            '\n',
            record -> {
              if (first.isEmpty()) {
                first.add(Names.text(record));
              }
            });
    return exit == 0 ? first.stream().findFirst() : Optional.empty();
  }

  /** The commit that a word of the user's names, if any. */
  public Optional<String> commit(String name) throws IOException {
    return name.startsWith("-")
        ? Optional.empty()
        : line("rev-parse", "--verify", "--quiet", name + "^{commit}");
  }

  /** Passes on each NUL-ended record that a command prints, as it comes. */
  public void records(List<String> command, Records records) throws IOException {
    int exit = run(command, '\0', records);
    if (exit != 0) {
      throw new IOException("git " + command.getFirst() + " failed with exit code " + exit);
    }
  }

  private int run(List<String> command, char end, Records records) throws IOException {
    if (!filtersOff && mayFilter(command)) {
      switchOffFilters();
      filtersOff = true;
    }
    Process git = start(command);
    Thread caller = Thread.currentThread();
    Thread.ofPlatform().daemon().name("git-watch").start(() -> watch(git, caller));
    try (InputStream out = git.getInputStream()) {
      git.getOutputStream().close();
      split(out, end, records);
      int exit = git.waitFor();
      FileWalk.stopIfInterrupted();
      return exit;
    } catch (InterruptedException e) {
      caller.interrupt();
      throw new InterruptedIOException("cancelled");
    } finally {
      git.destroyForcibly();
    }
  }

  private Process start(List<String> command) throws IOException {
    List<String> quiet = VERBS.get(command.getFirst());
    if (quiet == null) {
      throw new IllegalArgumentException("git " + command.getFirst() + " may run a helper");
    }
    List<String> argv = new ArrayList<>(List.of("git", "--no-pager", "-C", folder.toString()));
    settings.forEach(setting -> argv.addAll(List.of("-c", setting)));
    argv.add(command.getFirst());
    argv.addAll(quiet);
    argv.addAll(command.subList(1, command.size()));
    ProcessBuilder builder =
        new ProcessBuilder(argv).redirectError(ProcessBuilder.Redirect.DISCARD);
    Map<String, String> given = builder.environment();
    given.clear();
    PASSED.stream().filter(environment::containsKey).forEach(n -> given.put(n, environment.get(n)));
    given.put("GIT_OPTIONAL_LOCKS", "0");
    given.put("GIT_NO_LAZY_FETCH", "1");
    given.put("GIT_ALLOW_PROTOCOL", "");
    return builder.start();
  }

  /** A read from a pipe ignores interrupts, so this ends it by ending git. */
  private static void watch(Process git, Thread caller) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try {
      while (!git.waitFor(GLANCE)) {
        if (caller.isInterrupted() || System.nanoTime() - deadline > 0) {
          git.toHandle().destroyForcibly();
        }
      }
    } catch (InterruptedException e) {
      git.toHandle().destroyForcibly();
    }
  }

  private static void split(InputStream in, char end, Records records) throws IOException {
    ByteArrayOutputStream record = new ByteArrayOutputStream();
    byte[] buffer = new byte[MAX_RECORD];
    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
      int from = 0;
      for (int at = 0; at < count; at++) {
        if (buffer[at] == end) {
          record.write(buffer, from, at - from);
          records.accept(record.toByteArray());
          record.reset();
          from = at + 1;
        }
      }
      if (record.size() < MAX_RECORD) {
        record.write(buffer, from, count - from);
      }
    }
  }
}
