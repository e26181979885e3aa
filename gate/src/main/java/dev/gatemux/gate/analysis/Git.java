package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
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
    if (verb.equals("checkout")) {
      checkout(call, git);
    }
    if (verb.equals("for-each-repo") && git.operands().size() > 1) {
      List<Arg> each =
          new ArrayList<>(git.words().subList(git.positions().get(1), git.words().size()));
      each.addFirst(git.words().getFirst());
      call.inFolder(call.word(Arg.UNSEEN)).runBuilt(each);
    }
    GitAliases.follow(call, git);
  }

  private static void checkout(Call call, Arguments git) {
    boolean makesBranch = git.has("-b") || git.has("-B") || git.has("--orphan");
    if (makesBranch || git.has("-p") || git.has("--patch")) {
      return;
    }
    List<Arg> folders = git.values("-C");
    List<Arg> paths = paths(folders.isEmpty() ? call : call.inFolder(folders.getLast()), git);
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
