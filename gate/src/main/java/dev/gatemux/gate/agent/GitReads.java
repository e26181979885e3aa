package dev.gatemux.gate.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.preview.Repo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The files whose content a git command would show. Those that it does not name are asked of git
 * itself, so that {@code git diff} is private only while a private file has changed.
 */
final class GitReads {
  private static final Choice ALWAYS_SHOWS =
      Choice.of("blame annotate grep archive cat-file hash-object format-patch difftool");
  private static final Choice PATCHES = Choice.of("diff show diff-files");
  private static final Choice PATCHES_IF_ASKED =
      Choice.of("log whatchanged reflog stash diff-tree diff-index add status");
  private static final Choice ASKS_FOR_PATCH =
      Choice.of("-p -u -[0-9]p -p[0-9] --patch* -U* --unified* -L* --word-diff* --cc --binary");
  private static final Choice ONLY_NAMES =
      Choice.of(
          "--stat --stat=* --numstat --shortstat --dirstat* --name-only --name-status --summary"
              + " --compact-summary --raw --quiet -s --no-patch");
  private static final Choice SHOWS_BINARY = Choice.of("-a --text --binary");
  private static final Choice NARROWS =
      Choice.of("-[0-9] -[0-9][0-9] --all --cached --staged --no-merges --first-parent");
  private static final List<String> NARROWS_BY_VALUE =
      List.of("--max-count", "--author", "--grep", "--since", "--until", "--skip");

  private static final String COUNTS = "--numstat";

  /** How far back a log without a count of its own is looked through. */
  private static final int MAX_COMMITS = 300;

  private final GitCommand git;
  private final Disk disk;
  private final Map<String, String> environment;
  private final List<String> words;

  GitReads(GitCommand git, Disk disk, Map<String, String> environment) {
    this.git = git;
    this.disk = disk;
    this.environment = environment;
    this.words = git.words();
  }

  private boolean showsContent() {
    boolean asked = words.stream().anyMatch(ASKS_FOR_PATCH::matches);
    boolean staging = git.verb().equals("add") && !words.contains("-p");
    return ALWAYS_SHOWS.matches(git.verb())
        || (PATCHES_IF_ASKED.matches(git.verb()) && asked && !staging && !takesUntracked())
        || (PATCHES.matches(git.verb())
            && (asked || words.stream().noneMatch(ONLY_NAMES::matches)));
  }

  /** There {@code -u} is no patch. */
  private boolean takesUntracked() {
    return (git.verb().equals("stash") || git.verb().equals("status")) && !words.contains("-p");
  }

  /** The files that it names, as {@code path} or as {@code revision:path}. */
  List<String> named() {
    List<String> paths = new ArrayList<>();
    boolean shows = showsContent();
    List<String> operands = new ArrayList<>(operands());
    operands.addAll(Command.texts(git.arguments().values("-L")));
    for (String operand : operands) {
      int colon = operand.lastIndexOf(':');
      boolean blob = colon >= 0 && (git.verb().equals("show") || shows);
      if (operand.startsWith(":!") || operand.startsWith(":^") || operand.startsWith(":(exclude")) {
        continue;
      }
      if (blob) {
        paths.add(git.path(operand.substring(colon + 1)));
      } else if (shows) {
        paths.add(git.path(operand));
      }
    }
    if (paths.isEmpty() && shows && sweepsDisk()) {
      paths.add(git.path("."));
    }
    return paths;
  }

  private List<String> operands() {
    List<String> operands = git.operands();
    boolean patternFirst = git.verb().equals("grep") && !git.arguments().has("-e");
    return patternFirst && !operands.isEmpty() ? operands.subList(1, operands.size()) : operands;
  }

  /** Whether it compares folders of the disk, as {@code diff -r} does. */
  boolean sweepsDisk() {
    return words.contains("--no-index") || words.contains("--untracked");
  }

  /** Of the files that it would show without naming them, those that matter. */
  List<String> unnamed(Predicate<String> matters) {
    List<String> names = query("--name-only");
    List<String> paths = ask(names, matters);
    if (paths.isEmpty() || names.getFirst().equals("ls-files")) {
      return paths;
    }
    // To count lines git compares every file, so it is only asked to once a name has mattered.
    return ask(query(COUNTS), paths::contains);
  }

  /** The same of those that it may show once an earlier command of the line has added them. */
  List<String> unstaged(Predicate<String> matters) {
    boolean whole = !git.verb().equals("add") && !words.contains("--") && !query(COUNTS).isEmpty();
    return whole
        ? ask(
            List.of(
                "ls-files", "-z", "--full-name", "--others", "--modified", "--exclude-standard"),
            matters)
        : List.of();
  }

  private List<String> ask(List<String> query, Predicate<String> matters) {
    if (!showsContent() || sweepsDisk() || query.isEmpty()) {
      return List.of();
    }
    String folder = disk.real(git.path("."));
    Path top = disk.sees(folder) ? Repo.topAbove(Path.of(folder)).orElse(null) : null;
    if (top == null) {
      return List.of();
    }
    Set<String> paths = new LinkedHashSet<>();
    boolean counted = query.contains(COUNTS);
    boolean binaries = words.stream().anyMatch(SHOWS_BINARY::matches);
    try {
      Repo.in(Path.of(folder), environment)
          .records(
              query,
              record -> {
                String line = new String(record, UTF_8).strip();
                // Of a binary file, a patch says only that it differs.
                if (!line.isEmpty() && (!counted || binaries || !line.startsWith("-\t"))) {
                  String name = counted ? line.substring(line.lastIndexOf('\t') + 1) : line;
                  paths.add(PathText.resolve(null, top + "/" + name));
                }
              });
    } catch (IOException refused) {
      // What git refuses us, such as an unknown revision, it refuses the agent too.
    }
    return paths.stream().filter(matters).toList();
  }

  /** {@code form} is how a diff is to list its files. */
  private List<String> query(String form) {
    List<String> operands = operands();
    List<String> query = new ArrayList<>();
    switch (git.verb()) {
      case "grep", "archive" -> {
        query.addAll(List.of("ls-files", "-z", "--full-name", "--"));
        operands.stream().filter(this::isPathspec).forEach(query::add);
        return query;
      }
      case "diff", "difftool", "diff-files", "diff-index", "add" -> query.add("diff");
      case "stash" -> {
        query.add("diff");
        String entry = operands.size() > 1 ? operands.getLast() : "stash";
        operands = operands.contains("show") ? List.of(entry + "^", entry) : List.of();
      }
      case "show", "diff-tree" -> {
        if (operands.stream().anyMatch(operand -> operand.indexOf(':') > 0)) {
          return List.of();
        }
        query.addAll(List.of("log", "--format=", "--no-walk"));
      }
      case "log", "whatchanged", "format-patch" ->
          query.addAll(List.of("log", "--format=", "--max-count=" + MAX_COMMITS));
      default -> {
        return List.of();
      }
    }
    query.addAll(List.of(form, "--no-renames", "-z"));
    // Only options that narrow are passed on: another might write a file or run a helper.
    words.stream().filter(NARROWS::matches).forEach(query::add);
    Arguments arguments = git.arguments();
    for (String option : NARROWS_BY_VALUE) {
      arguments.values(option).forEach(value -> query.add(option + "=" + value.text()));
    }
    int dashes = words.indexOf("--");
    int paths = dashes < 0 ? 0 : Math.min(operands.size(), words.size() - dashes - 1);
    operands.subList(0, operands.size() - paths).stream()
        .filter(operand -> !operand.startsWith("-"))
        .forEach(query::add);
    if (paths > 0) {
      query.add("--");
      query.addAll(operands.subList(operands.size() - paths, operands.size()));
    }
    return query;
  }

  private boolean isPathspec(String word) {
    return word.startsWith(":") || Disk.isPattern(word) || disk.at(git.path(word)) != null;
  }
}
