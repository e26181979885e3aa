package dev.gatemux.gate.preview;

import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.paths.PathText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts on a sheet the work that a git command would lose. */
final class GitLosses {
  static final List<String> STATUS =
      List.of("status", "--porcelain", "-z", "--untracked-files=no", "--no-renames");

  private static final String NO_LOSS = "Loses no uncommitted changes";

  private final GitCall git;
  private final Repo repo;
  private final Path top;
  private final Map<String, String> environment;
  private final Sheet sheet;
  private final @Nullable String shownFrom;

  private GitLosses(
      GitCall git, @Nullable String shownFrom, Map<String, String> environment, Sheet sheet)
      throws IOException {
    this.git = git;
    this.shownFrom = shownFrom;
    this.environment = environment;
    this.sheet = sheet;
    repo = git.repo(environment);
    if (repo.line("rev-parse", "--git-dir").isEmpty()) {
      throw new IOException("it finds no repository that it trusts");
    }
    top = repo.line("rev-parse", "--show-toplevel").map(Names::path).orElse(git.folder());
  }

  static boolean covers(GitCall git) {
    List<String> operands = git.operands();
    return switch (git.verb()) {
      case "reset" -> git.has("--hard");
      case "checkout" -> git.has("-f", "--force") || !git.has("-b", "-B", "-p", "--patch");
      case "switch" -> git.has("-f", "--force", "--discard-changes");
      case "restore" -> git.has("-W", "--worktree") || !git.has("-S", "--staged");
      case "clean" -> !git.has("-n", "--dry-run");
      case "rm" -> !git.has("-n", "--dry-run", "--cached");
      case "stash" -> operands.contains("drop") || operands.contains("clear");
      case "worktree" ->
          operands.size() > 1 && operands.contains("remove") && git.has("-f", "--force");
      case "branch" -> git.has("-D", "-d", "--delete") && !git.has("-r", "--remotes");
      case "push" -> CommitLosses.rewrites(git);
      default -> false;
    };
  }

  static void add(
      GitCall git, @Nullable String shownFrom, Map<String, String> environment, Sheet sheet)
      throws IOException {
    if (!covers(git)) {
      return;
    }
    if (!git.isKnown()) {
      sheet.note("Cannot tell what git " + git.verb() + " is given without running something");
      return;
    }
    try {
      new GitLosses(git, shownFrom, environment, sheet).add();
    } catch (IOException e) {
      FileWalk.stopIfInterrupted();
      sheet.note("Could not ask git about " + git.folder() + ": " + Reasons.of(e));
    }
  }

  private void add() throws IOException {
    CommitLosses commits = new CommitLosses(repo, sheet);
    List<String> operands = git.operands();
    switch (git.verb()) {
      case "reset" -> {
        changes(List.of(), true);
        if (!operands.isEmpty()) {
          commits.reset(operands.getFirst());
        }
      }
      case "checkout" -> checkout(operands);
      case "switch" -> changes(List.of(), true);
      case "restore" -> changes(operands, git.has("-S", "--staged"));
      case "clean" -> clean(operands);
      case "rm" -> deleted(List.of(), operands, false);
      case "stash" -> commits.stashes(operands);
      case "worktree" -> worktree(operands.getLast());
      case "branch" -> commits.branches(operands);
      default -> commits.push(git);
    }
  }

  private void checkout(List<String> operands) throws IOException {
    int revisions = git.beforeDashes();
    if (revisions < 0) {
      revisions = !operands.isEmpty() && repo.commit(operands.getFirst()).isPresent() ? 1 : 0;
    }
    List<String> paths = operands.subList(revisions, operands.size());
    if (!paths.isEmpty()) {
      changes(paths, revisions > 0);
    } else if (git.has("-f", "--force")) {
      changes(List.of(), true);
    } else {
      sheet.say(() -> NO_LOSS);
    }
  }

  /** Edits in the working tree, and with {@code staged} those in the index too. */
  private void changes(List<String> paths, boolean staged) throws IOException {
    long[] files = {0};
    repo.records(
        with(STATUS, paths),
        record -> {
          char state = (char) (record[1] == ' ' && staged ? record[0] : record[1]);
          if (state != ' ') {
            files[0]++;
            byte[] name = Arrays.copyOfRange(record, 3, record.length);
            String shown = Names.shown(Names.below(top, name), top);
            String how = record[0] == 'A' ? "added" : state == 'D' ? "deleted" : "modified";
            sheet.list(new Radius.Plain("discard", shown, how, "uncommitted"));
          }
        });
    String lines = files[0] > 0 && staged ? lines(paths) : "";
    String sentence =
        files[0] == 0
            ? NO_LOSS
            : "Loses uncommitted changes in " + Amounts.count(files[0], "file") + lines;
    sheet.say(() -> sentence);
  }

  private String lines(List<String> paths) throws IOException {
    long[] lines = {0, 0};
    if (repo.commit("HEAD").isPresent()) {
      repo.records(
          with(List.of("diff-index", "--numstat", "-z", "--no-renames", "HEAD"), paths),
          record -> {
            String[] fields = Names.text(record).split("\t", 3);
            for (int side = 0; side < lines.length && !fields[0].equals("-"); side++) {
              lines[side] += Long.parseLong(fields[side]);
            }
          });
    }
    return lines[0] + lines[1] == 0
        ? ""
        : " (+" + Amounts.number(lines[0]) + " -" + Amounts.number(lines[1]) + " lines)";
  }

  private void worktree(String name) throws IOException {
    Tally tally = new Tally(Action.DELETE, shownFrom, environment, sheet);
    Path folder = Names.path(PathText.resolve(git.folder().toString(), name));
    if (Repo.isTop(folder)) {
      tally.reached(folder, true);
    } else {
      tally.unknown("Cannot tell which working tree " + name + " is");
    }
    tally.counted();
    tally.addChanges();
  }

  private void clean(List<String> paths) throws IOException {
    List<String> options = new ArrayList<>(List.of("--others"));
    if (!git.has("-x")) {
      options.add("--exclude-standard");
    }
    if (git.has("-X")) {
      options.add("--ignored");
    }
    for (String name : List.of("-e", "--exclude")) {
      for (Arg pattern : git.arguments().values(name)) {
        options.add("--exclude=" + pattern.text());
      }
    }
    // Without -d, git stays out of untracked folders, which --directory lists with a final slash.
    boolean shallow = !git.has("-d") && paths.isEmpty();
    if (shallow) {
      options.add("--directory");
    }
    long forces =
        git.arguments().options().stream()
            .filter(option -> option.names().contains("-f") || option.names().contains("--force"))
            .count();
    deleted(options, paths, !shallow && forces > 1);
  }

  /** A name with a final slash is a whole folder or another repository. */
  private void deleted(List<String> options, List<String> paths, boolean folders)
      throws IOException {
    List<String> command = new ArrayList<>(List.of("ls-files", "-z"));
    command.addAll(options);
    Tally tally = new Tally(Action.DELETE, shownFrom, environment, sheet);
    repo.records(
        with(command, paths),
        name -> {
          boolean folder = name[name.length - 1] == '/';
          if (folders || !folder) {
            tally.reached(Names.below(git.folder(), name), folder);
          }
        });
    tally.counted();
    tally.addChanges();
  }

  static List<String> with(List<String> command, List<String> paths) {
    List<String> all = new ArrayList<>(command);
    all.add("--");
    all.addAll(paths);
    return all;
  }
}
