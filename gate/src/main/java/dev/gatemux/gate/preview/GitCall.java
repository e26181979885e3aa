package dev.gatemux.gate.preview;

import dev.gatemux.gate.catalogue.Catalogue;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Invocation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A git command of the line that would run on this machine, with its words sorted.
 *
 * @param folder where it runs, after any {@code -C}
 * @param location GIT_DIR and GIT_WORK_TREE, if the line gives them
 */
public record GitCall(Arguments arguments, Path folder, Map<String, String> location) {
  private static final int MAX_CALLS = 20;

  public static List<GitCall> all(Assessment assessment) {
    List<GitCall> calls = new ArrayList<>();
    for (Invocation command : assessment.invocations()) {
      String folder = command.folder();
      if (command.program().equals("git")
          && command.host() == null
          && folder != null
          && folder.startsWith("/")
          && calls.size() < MAX_CALLS) {
        calls.add(of(command, folder));
      }
    }
    return calls;
  }

  public static GitCall of(Invocation command, String start) {
    List<Arg> words = command.argv().stream().map(GitCall::word).toList();
    Arguments arguments = Catalogue.builtIn().tools("git").getFirst().syntax().read(words);
    String folder = start;
    int verb = arguments.positions().isEmpty() ? 0 : arguments.positions().getFirst();
    for (int at = 1; at < verb - 1; at++) {
      if (words.get(at).is("-C")) {
        folder = PathText.resolve(folder, words.get(at + 1).text());
      }
    }
    Map<String, String> location = new HashMap<>(command.environment());
    location.keySet().retainAll(List.of("GIT_DIR", "GIT_WORK_TREE"));
    arguments.values("--git-dir").forEach(value -> location.put("GIT_DIR", value.text()));
    arguments.values("--work-tree").forEach(value -> location.put("GIT_WORK_TREE", value.text()));
    return new GitCall(arguments, Names.path(folder), location);
  }

  /** A word of an invocation, for the catalogue's option reader. */
  public static Arg word(String text) {
    return new Arg(text, !PathText.hasUnseen(text), false, "", 0, 0, Content.UNKNOWN);
  }

  public Repo repo(Map<String, String> environment) throws IOException {
    Map<String, String> all = new HashMap<>(environment);
    all.putAll(location);
    return Repo.in(folder, all);
  }

  public String verb() {
    return arguments.operands().isEmpty() ? "" : arguments.operands().getFirst().text();
  }

  /** The operands after the verb. */
  public List<String> operands() {
    return arguments.operandsFrom(1).stream().map(Arg::text).toList();
  }

  /** How many of them stand before {@code --}; -1 if there is none. */
  public int beforeDashes() {
    int dashes = arguments.dashes();
    return dashes < 0
        ? -1
        : (int) arguments.positions().stream().filter(at -> at < dashes).count() - 1;
  }

  public boolean has(String... options) {
    return List.of(options).stream().anyMatch(arguments::has);
  }

  public Optional<String> value(String option) {
    return Optional.ofNullable(arguments.value(option)).map(Arg::text);
  }

  public boolean losesWork() {
    return GitLosses.covers(this);
  }

  public boolean isKnown() {
    return arguments.words().stream().allMatch(Arg::known);
  }
}
