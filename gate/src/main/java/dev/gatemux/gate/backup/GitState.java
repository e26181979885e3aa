package dev.gatemux.gate.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.backup.Restoring.Item;
import dev.gatemux.gate.backup.Restoring.State;
import dev.gatemux.gate.preview.Amounts;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The branches, stashes and staged changes saved from one repository. The objects that only they
 * hold go into a pack in the backup, so that the repository gets no ref of ours and {@code git gc}
 * can take nothing away.
 */
final class GitState {
  static final String NOTHING = "-";
  private static final String SUBMODULE = "160000";

  /** Puts one thing back. */
  interface Action {
    void run() throws IOException;
  }

  record Step(Item item, Action action) {}

  /**
   * @param after the id that the line leaves in its place
   */
  private record Saved(String kind, String id, String after, String mode, String name) {
    String line() {
      return String.join(" ", kind, id, after, mode, URLEncoder.encode(name, UTF_8));
    }

    static Saved parse(String line) throws IOException {
      String[] field = line.split(" ", -1);
      if (field.length != 5) {
        throw new IOException("its list of git objects is damaged");
      }
      return new Saved(field[0], field[1], field[2], field[3], URLDecoder.decode(field[4], UTF_8));
    }

    boolean removed() {
      return id.chars().allMatch(digit -> digit == '0');
    }
  }

  private final Path gitFolder;
  private final List<Saved> saved = new ArrayList<>();

  GitState(Path gitFolder) {
    this.gitFolder = gitFolder;
  }

  boolean isEmpty() {
    return saved.isEmpty();
  }

  void addRef(String name, String commit, String after) {
    saved.add(new Saved("ref", commit, after, NOTHING, name));
  }

  /** Takes a commit's id, a space and the stash's message. */
  void addStash(String line) {
    String[] parts = line.split(" ", 2);
    saved.add(new Saved("stash", parts[0], NOTHING, NOTHING, parts[1]));
  }

  /** {@code path} has a character for each byte. */
  void addStaged(String mode, String id, String after, String path) {
    saved.add(new Saved("staged", id, after, mode, path));
  }

  String summary() {
    String summary = "";
    for (String kind : List.of("ref", "stash", "staged")) {
      long count = saved.stream().filter(one -> one.kind().equals(kind)).count();
      if (count > 0) {
        summary +=
            switch (kind) {
              case "ref" -> ", " + count + (count == 1 ? " branch" : " branches");
              case "stash" -> ", " + count + (count == 1 ? " stash" : " stashes");
              default -> ", " + Amounts.count(count, "staged change");
            };
      }
    }
    return summary;
  }

  void save(Path place, int number, Map<String, String> environment) throws IOException {
    Git git = new Git(gitFolder, environment);
    StringBuilder list = new StringBuilder(Store.spell(gitFolder) + "\n");
    StringBuilder wanted = new StringBuilder();
    for (Saved one : saved) {
      list.append(one.line()).append('\n');
      if (!one.removed() && !one.mode().equals(SUBMODULE)) {
        wanted.append(one.id()).append('\n');
      }
      if (one.kind().equals("ref") && !one.after().equals(NOTHING)) {
        wanted.append('^').append(one.after()).append('\n');
      }
    }
    for (Map.Entry<String, String> ref : refs(git).entrySet()) {
      String name = ref.getKey();
      if (!name.equals("refs/stash") && saved.stream().noneMatch(one -> one.name().equals(name))) {
        wanted.append('^').append(ref.getValue()).append('\n');
      }
    }
    try (OutputStream out = Store.createPrivate(list(place, number))) {
      out.write(list.toString().getBytes(UTF_8));
    }
    git.pack(wanted.toString(), pack(place, number));
  }

  /** What restoring each repository of a backup would take. */
  static List<Step> compare(Path place, Map<String, String> environment) throws IOException {
    List<Step> steps = new ArrayList<>();
    for (int number = 0; Files.exists(list(place, number)); number++) {
      List<String> lines = Files.readAllLines(list(place, number));
      if (lines.isEmpty()) {
        throw new IOException("its list of git objects is damaged");
      }
      Git git = new Git(Store.spelled(lines.getFirst()), environment);
      Map<String, String> present = git.exists() ? present(git) : Map.of();
      Path pack = pack(place, number);
      for (String line : lines.subList(1, lines.size())) {
        Saved one = Saved.parse(line);
        String now = present.getOrDefault(key(one), NOTHING);
        Action action =
            () -> {
              git.unpackOnce(pack);
              restore(git, one, now);
            };
        steps.add(new Step(new Item(title(one), state(one, now)), action));
      }
    }
    return steps;
  }

  private static State state(Saved one, String now) {
    if (now.equals(one.removed() ? NOTHING : one.id())) {
      return State.SAME;
    }
    if (now.equals(NOTHING)) {
      return State.MISSING;
    }
    return now.equals(one.after()) ? State.CHANGED : State.NEWER;
  }

  private static void restore(Git git, Saved one, String now) throws IOException {
    switch (one.kind()) {
      case "ref" -> {
        String expected = now.equals(NOTHING) ? "" : now;
        git.run("", "update-ref", "--create-reflog", "-m", "undo", one.name(), one.id(), expected);
      }
      case "stash" -> git.run("", "stash", "store", "-m", one.name(), one.id());
      default ->
          git.run(
              one.mode() + " " + one.id() + "\t" + one.name() + "\0",
              "update-index",
              "-z",
              "--index-info");
    }
  }

  private static String title(Saved one) {
    return switch (one.kind()) {
      case "ref" -> "branch " + one.name().replaceFirst("^refs/heads/", "");
      case "stash" -> "stash " + one.name();
      default -> "staged " + new String(one.name().getBytes(ISO_8859_1), UTF_8);
    };
  }

  private static String key(Saved one) {
    return one.kind() + " " + (one.kind().equals("stash") ? one.id() : one.name());
  }

  /** The id of every ref, stash and staged file, by {@link #key}. */
  private static Map<String, String> present(Git git) throws IOException {
    Map<String, String> ids = new HashMap<>();
    refs(git).forEach((name, id) -> ids.put("ref " + name, id));
    git.run("", "rev-list", "--ignore-missing", "-1", "HEAD")
        .lines()
        .forEach(id -> ids.put("ref HEAD", id));
    if (ids.containsKey("ref refs/stash")) {
      git.run("", "rev-list", "-g", "refs/stash").lines().forEach(id -> ids.put("stash " + id, id));
    }
    for (String line : git.run("", "ls-files", "-z", "--stage").split("\0", -1)) {
      if (!line.isEmpty()) {
        ids.put("staged " + line.substring(line.indexOf('\t') + 1), line.split(" ", 3)[1]);
      }
    }
    return ids;
  }

  private static Map<String, String> refs(Git git) throws IOException {
    Map<String, String> refs = new HashMap<>();
    String all = git.run("", "for-each-ref", "--format=%(refname) %(objectname)");
    new String(all.getBytes(ISO_8859_1), UTF_8)
        .lines()
        .map(line -> line.split(" ", 2))
        .forEach(ref -> refs.put(ref[0], ref[1]));
    return refs;
  }

  private static Path list(Path place, int number) {
    return place.resolve("git-" + number);
  }

  private static Path pack(Path place, int number) {
    return place.resolve("git-" + number + ".pack");
  }
}
