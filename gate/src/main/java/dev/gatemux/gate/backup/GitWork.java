package dev.gatemux.gate.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.backup.Selection.Keep;
import dev.gatemux.gate.preview.GitCall;
import dev.gatemux.gate.preview.Names;
import dev.gatemux.gate.preview.Repo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Selects the work that a git command would lose. Where in doubt it takes more. */
final class GitWork {
  private static final String NO_MODE = "000000";

  private final Repo repo;
  private final Path folder;
  private final Path top;
  private final Selection selection;
  private final GitState state;

  private GitWork(Repo repo, Path folder, Selection selection) throws IOException {
    this.repo = repo;
    this.folder = folder;
    this.selection = selection;
    String gitFolder =
        repo.line("rev-parse", "--absolute-git-dir")
            .orElseThrow(() -> new IOException("git finds no repository in " + folder));
    top = repo.line("rev-parse", "--show-toplevel").map(Names::path).orElse(folder);
    state = new GitState(Names.path(gitFolder));
  }

  static boolean covers(GitCall git) {
    return git.losesWork() && !git.verb().equals("push");
  }

  static void add(GitCall git, Selection selection) throws IOException {
    GitWork work = new GitWork(git.repo(selection.environment), git.folder(), selection);
    work.add(git);
    work.finish();
  }

  static void addAll(Path folder, Selection selection) throws IOException {
    GitWork work = new GitWork(Repo.in(folder, selection.environment), folder, selection);
    work.changes(List.of(), "HEAD");
    work.listed(List.of("--others", "--directory", "--exclude-standard"), List.of(":/"));
    work.finish();
  }

  private void add(GitCall git) throws IOException {
    List<String> operands = git.operands();
    switch (git.verb()) {
      case "reset" -> reset(operands.isEmpty() ? "HEAD" : operands.getFirst());
      case "checkout" -> checkout(operands, git.beforeDashes());
      case "switch" -> changes(List.of(), "HEAD");
      case "restore" -> changes(operands, git.value("--source").orElse("HEAD"));
      case "clean" -> {
        boolean ignoredToo = git.has("-x", "-X");
        listed(
            ignoredToo
                ? List.of("--others", "--directory")
                : List.of("--others", "--directory", "--exclude-standard"),
            operands);
      }
      case "rm" -> removed(operands);
      case "stash" -> stashes();
      default -> branches(operands);
    }
  }

  private void finish() {
    if (!state.isEmpty()) {
      selection.repositories.add(state);
    }
  }

  private void reset(String target) throws IOException {
    changes(List.of(), target);
    Optional<String> from = repo.commit("HEAD");
    Optional<String> to = repo.commit(target);
    if (from.isPresent() && to.isPresent() && !from.equals(to)) {
      String name = repo.line("rev-parse", "--symbolic-full-name", "HEAD").orElse("HEAD");
      state.addRef(name, from.get(), to.get());
    }
  }

  private void checkout(List<String> operands, int beforeDashes) throws IOException {
    boolean named =
        beforeDashes != 0 && !operands.isEmpty() && repo.commit(operands.getFirst()).isPresent();
    List<String> paths = operands.subList(named || beforeDashes > 0 ? 1 : 0, operands.size());
    if (named && paths.isEmpty()) {
      changes(paths, "HEAD");
      // A forced switch also overwrites untracked files that the other branch tracks.
      String commit = repo.commit(operands.getFirst()).orElseThrow();
      differences(List.of("--diff-filter=D", commit), paths, Keep.CONTENT);
    } else {
      // A name that is no commit yet may be a remote's branch, which a forced checkout creates.
      boolean tracked =
          beforeDashes >= 0 || named || repo.line(with("ls-files", paths)).isPresent();
      changes(tracked ? paths : List.of(), named ? operands.getFirst() : "HEAD");
    }
  }

  /** The files and staged changes that differ from a commit. */
  private void changes(List<String> paths, String revision) throws IOException {
    listed(List.of("--modified"), paths.isEmpty() ? List.of(":/") : paths);
    Optional<String> base = repo.commit(revision);
    if (base.isEmpty()) {
      listed(List.of(), paths.isEmpty() ? List.of(":/") : paths);
      return;
    }
    differences(List.of(base.get()), paths, Keep.CONTENT_OR_ABSENCE);
    List<String> fields = new ArrayList<>();
    repo.records(
        List.of(with("diff-index -z --no-renames --cached " + base.get(), paths)),
        record -> fields.add(new String(record, ISO_8859_1)));
    for (int at = 0; at + 1 < fields.size(); at += 2) {
      // :old-mode new-mode old-id new-id status
      String[] change = fields.get(at).substring(1).split(" ", -1);
      if (!change[4].equals("U")) {
        String before = change[0].equals(NO_MODE) ? GitState.NOTHING : change[2];
        state.addStaged(change[1], change[3], before, fields.get(at + 1));
      }
    }
  }

  private void differences(List<String> against, List<String> paths, Keep keep) throws IOException {
    repo.records(
        List.of(with("diff-index -z --no-renames --name-only " + String.join(" ", against), paths)),
        name -> {
          Path path = Names.below(top, name);
          selection.add(path, Files.isDirectory(path), keep);
        });
  }

  private void listed(List<String> options, List<String> paths) throws IOException {
    repo.records(
        List.of(with(("ls-files -z " + String.join(" ", options)).strip(), paths)),
        name -> selection.add(Names.below(folder, name).normalize(), true, Keep.CONTENT));
  }

  private void removed(List<String> paths) throws IOException {
    listed(List.of(), paths);
    repo.records(
        List.of(with("ls-files -z --stage --full-name", paths)),
        record -> {
          // mode id stage, a tab, and the path
          String[] field = new String(record, ISO_8859_1).split("[ \t]", 4);
          state.addStaged(field[0], field[1], GitState.NOTHING, field[3]);
        });
  }

  /** All of them, since a restore puts back only those that are missing. */
  private void stashes() throws IOException {
    if (repo.commit("refs/stash").isPresent()) {
      List<String> stashes = new ArrayList<>();
      repo.records(
          List.of("log", "-g", "-z", "--format=%H %gs", "refs/stash"),
          record -> stashes.add(new String(record, UTF_8)));
      stashes.reversed().forEach(state::addStash);
    }
  }

  private void branches(List<String> names) throws IOException {
    for (String name : names) {
      String ref =
          name.startsWith("@{")
              ? repo.line("rev-parse", "--symbolic-full-name", name).orElse(name)
              : "refs/heads/" + name;
      repo.commit(ref).ifPresent(commit -> state.addRef(ref, commit, GitState.NOTHING));
    }
  }

  private static String[] with(String command, List<String> paths) {
    List<String> words = new ArrayList<>(List.of(command.split(" ", -1)));
    words.add("--");
    words.addAll(paths);
    return words.toArray(String[]::new);
  }
}
