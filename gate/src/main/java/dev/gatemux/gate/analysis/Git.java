package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.paths.SystemPaths;
import dev.gatemux.gate.place.FileView;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Follows aliases, and tells {@code git checkout BRANCH}, which keeps edits, from {@code git
 * checkout PATH}, which discards them.
 *
 * <p>Git tries the word as a reference first. The gate runs nothing, so it goes by the word's shape
 * and by the files that it can see: a name that no reference may have, one that exists here and is
 * no branch, or one that ends like a file's.
 */
final class Git {
  private static final Choice NEVER_A_REFERENCE = Choice.of(".* /* */ */.* :* *[*?]* *.lock");

  /** A version such as v1.x or release-2.0 has no such ending. */
  private static final Choice LIKE_A_FILE =
      Choice.of(
          "*.[a-z][a-z] *.[a-z][a-z][a-z] *.[a-z][a-z][a-z][a-z] *.[ch] *.properties *.gradle"
              + " *.swift *.scala *.proto *.ipynb *.svelte *.tfvars *Makefile *Dockerfile");

  private static final Choice LIKE_A_BRANCH =
      Choice.of(
          "origin/* upstream/* refs/* feature/* feat/* fix/* bugfix/* hotfix/* release/* chore/*"
              + " dependabot/* renovate/*");

  private Git() {}

  static void judge(Call call, Arguments git) {
    if (git.operands().isEmpty()) {
      return;
    }
    String verb = git.operands().getFirst().text();
    switch (verb) {
      case "checkout" -> checkout(call, git);
      case "clean" -> clean(call, git);
      case "init" -> GitBranches.init(inItsFolder(call, git), git);
      case "branch" -> GitBranches.rename(call, git);
      default -> {}
    }
    if (verb.equals("for-each-repo") && git.operands().size() > 1) {
      List<Arg> each =
          new ArrayList<>(git.words().subList(git.positions().get(1), git.words().size()));
      each.addFirst(git.words().getFirst());
      call.inFolder(call.word(Arg.UNSEEN)).runBuilt(each);
    }
    GitAliases.follow(call, git);
  }

  /** Each {@code -C} starts from the one before it. */
  static Call inItsFolder(Call call, Arguments git) {
    Call moved = call;
    for (Arg folder : git.values("-C")) {
      moved = moved.inFolder(folder);
    }
    return moved;
  }

  /**
   * Hardly anything in a system folder or a home is tracked, so a clean empties it. Without {@code
   * -x} ignore rules may spare it all, which is why that form can ask but not block.
   */
  private static void clean(Call call, Arguments git) {
    if (git.has("-i") || git.has("--interactive")) {
      return;
    }
    Call inside = inItsFolder(call, git);
    Arg tree = git.value("--work-tree");
    String exported = call.site().environment().get("GIT_WORK_TREE");
    tree = tree == null && exported != null ? call.word(exported) : tree;
    if (tree != null && !folder(inside).startsWith(inside.target(tree).path() + "/")) {
      inside = inside.inFolder(tree);
    }
    // A pane or a login often stands in a home, where git refuses unless that is a repository.
    boolean meant =
        tree != null
            || !git.values("-C").isEmpty()
            || (SystemPaths.isRoot(folder(inside), false, null)
                && !SystemPaths.isHome(folder(inside), null))
            || inside.kind(inside.target(call.word(".git"))) == FileView.Kind.FOLDER;
    List<Arg> paths = git.operandsFrom(1);
    boolean deep = git.has("-d") || !paths.isEmpty();
    for (Arg path : paths.isEmpty() ? List.of(call.word(".").pattern("*")) : paths) {
      if (meant || path.text().startsWith("/")) {
        Deleting.takesRoot(
            inside.sureIf(git.has("-x")), path, inside.target(path), deep, "paths.delete-root");
      }
    }
  }

  static String folder(Call call) {
    return call.target(call.word(".")).path();
  }

  private static void checkout(Call call, Arguments git) {
    boolean makesBranch = git.has("-b") || git.has("-B") || git.has("--orphan");
    if (makesBranch || git.has("-p") || git.has("--patch")) {
      return;
    }
    List<Arg> paths = paths(inItsFolder(call, git), git);
    if (!paths.isEmpty()) {
      String typed = paths.stream().map(Arg::typed).collect(Collectors.joining(" "));
      Arg verb = git.operands().getFirst();
      boolean rewritable =
          !verb.typed().isEmpty()
              && verb.start() > call.span().start()
              && paths.stream().noneMatch(path -> path.typed().isEmpty());
      // What stands before the verb says which repository is meant.
      String source = call.site().text().source();
      String safer =
          rewritable
              ? source.substring(call.span().start(), verb.start()) + "stash push -- " + typed
              : "";
      call.finding("git.discard-edits", "", safer);
    }
  }

  private static List<Arg> paths(Call call, Arguments git) {
    if (git.dashes() >= 0) {
      return git.words().subList(git.dashes() + 1, git.words().size());
    }
    List<Arg> named = git.operandsFrom(1);
    return named.isEmpty() || isPath(call, named.getFirst()) ? named : git.operandsFrom(2);
  }

  private static boolean isPath(Call call, Arg word) {
    if (NEVER_A_REFERENCE.matches(word.text())) {
      return true;
    }
    if (isBranch(call, word.text())) {
      return false;
    }
    FileView.Kind kind = call.kind(call.target(word));
    if (kind == FileView.Kind.FILE || kind == FileView.Kind.FOLDER) {
      return true;
    }
    // In a repository that can be seen, a missing file has no edits to lose.
    return LIKE_A_FILE.matches(word.text())
        && !LIKE_A_BRANCH.matches(word.text())
        && call.kind(call.target(call.word(".git"))) != FileView.Kind.FOLDER;
  }

  private static boolean isBranch(Call call, String name) {
    return call.kind(call.target(call.word(".git/refs/heads/" + name))) == FileView.Kind.FILE;
  }
}
