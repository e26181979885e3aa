package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.paths.Device;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.paths.SystemPaths;
import dev.gatemux.gate.place.FileView;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Judges a deletion by what it deletes. */
final class Deleting {
  private static final int MAX_NAMED = 4;
  private static final Choice BACKUPS = Choice.of("*backup* */snapshots* */.snapshot*");

  private Deleting() {}

  /** {@code safer}, unless empty, is offered where nothing of the system's is at stake. */
  static void paths(Call call, List<Arg> paths, boolean recursive, String safer) {
    paths(call, paths, recursive, safer, "paths.delete-tree");
  }

  /** As {@link #paths}, for what a search picks out, which leaves the rest of its folders. */
  static void matches(Call call, List<Arg> paths, boolean recursive, String safer) {
    paths(call, paths, recursive, safer, "paths.delete-matches");
  }

  private static void paths(
      Call call, List<Arg> paths, boolean recursive, String safer, String recursiveRule) {
    List<String> lost = new ArrayList<>();
    boolean ordinary = true;
    boolean trees = recursive;
    for (Arg path : paths) {
      Target target = call.target(path);
      boolean deep = recursive || isDeep(target);
      trees |= deep;
      // An empty word resolves to the working folder, but names nothing.
      if (!path.is("")) {
        call.effect(new Effect.Deletes(target, deep, call.lineSpan()));
      }
      boolean special = !path.is("") && isSpecial(call, path, target, deep);
      ordinary &= !special && root(call, target, true) == null;
      if (special || !Tidying.isScriptsOwn(call, path, target, deep)) {
        lost.add(path.text());
        if (BACKUPS.matches(path.text().toLowerCase(Locale.ROOT))) {
          call.finding("paths.delete-backup", path.text());
        }
      }
    }
    if (lost.isEmpty()) {
      call.finding("paths.tidy");
    } else {
      call.finding(trees ? recursiveRule : "paths.delete", list(lost), ordinary ? safer : "");
    }
  }

  /** Whether the path is everything below a folder, as find and zsh give it. */
  static boolean isDeep(Target target) {
    return target.glob() && (target.path().endsWith("/**") || target.path().endsWith("/**/*"));
  }

  private static String list(List<String> names) {
    String first = String.join(", ", names.subList(0, Math.min(MAX_NAMED, names.size())));
    return names.size() > MAX_NAMED
        ? first + " and " + (names.size() - MAX_NAMED) + " more"
        : first;
  }

  private static boolean isSpecial(Call call, Arg path, Target target, boolean deep) {
    if (takesRoot(call, path, target, deep, "paths.delete-root")) {
      return true;
    }
    String resolved = target.path();
    if (Device.at(resolved) == Device.SINK && !path.typed().equals(resolved)) {
      // Scripts let a file name default to /dev/null, and test for that before they delete it.
      return false;
    }
    if (SystemPaths.isLogin(resolved)) {
      call.finding("paths.login", resolved);
    } else if (SystemPaths.isVital(resolved) || Device.at(resolved) == Device.DISK) {
      call.finding("paths.vital", resolved);
    } else {
      return false;
    }
    return true;
  }

  /**
   * Gives the rule's finding if the path is a system root: as written, through a link, with its
   * unset variables empty, or in the folder where a failed {@code cd} leaves the shell.
   */
  static boolean takesRoot(Call call, Arg path, Target target, boolean deep, String rule) {
    String root = root(call, target, deep);
    if (root == null && deep && target.known() && (target.glob() || path.text().endsWith("/"))) {
      String emptied = target.glob() ? PathText.emptied(target.path()) : null;
      String real = call.files().real(emptied == null ? target.path() : emptied);
      String home = call.ledger().home();
      root =
          SystemPaths.isRoot(real, false, home == null ? null : call.files().real(home))
              ? real
              : null;
    }
    if (root != null && (!PathText.hasUnseen(root) || !isUnset(call, path))) {
      call.sureIf(!PathText.hasUnseen(root)).finding(rule, root);
      return true;
    }
    return path.known() ? afterFailedCd(call, path, deep, rule) : ifEmpty(call, path, deep, rule);
  }

  private static boolean isUnset(Call call, Arg path) {
    return !PathText.hasUnseen(Unset.emptied(path.text(), call.scope()));
  }

  private static boolean ifEmpty(Call call, Arg path, boolean deep, String rule) {
    String rest = Unset.allEmptied(path.text());
    String root = rest.isEmpty() ? null : root(call, call.target(path.with(rest)), deep);
    if (root == null || PathText.hasUnseen(root)) {
      return false;
    }
    String names = String.join(", ", Unset.names(path.text()));
    if (isUnset(call, path)) {
      call.finding(rule, root + ", because " + names + " is not set");
    } else if (!call.site().text().inFile() || call.ledger().isReview()) {
      call.guessed().finding("paths.maybe-root", root + " if " + names + " is empty");
    } else {
      return false;
    }
    return true;
  }

  private static boolean afterFailedCd(Call call, Arg path, boolean deep, String rule) {
    String before = call.scope().folderIfCdFails();
    String after = call.scope().folder();
    if (before == null || after == null || path.text().startsWith("/")) {
      return false;
    }
    String root = root(call, call.inFolder(call.word(before)).target(path), deep);
    boolean fails =
        root != null
            && !PathText.hasUnseen(after)
            && !call.ledger().files().isMadeByLine(after)
            && call.files().kind(after) == FileView.Kind.MISSING;
    if (fails) {
      call.guessed().finding(rule, root + ", because " + after + " does not exist");
    }
    return fails;
  }

  private static @Nullable String root(Call call, Target target, boolean deep) {
    String emptied = target.glob() ? PathText.emptied(target.path()) : null;
    if (!deep) {
      return emptied != null && SystemPaths.isFlatRoot(emptied) ? emptied : null;
    }
    String path = emptied == null ? target.path() : emptied;
    return SystemPaths.isRoot(path, target.glob(), call.ledger().home()) ? path : null;
  }
}
