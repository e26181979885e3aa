package dev.gatemux.gate.paths;

import dev.gatemux.gate.options.Choice;
import java.util.Locale;
import java.util.StringTokenizer;
import java.util.stream.Stream;

/** Which paths look like the temporary and build files that a script clears up after itself. */
public final class Leftovers {
  private static final Choice WORDS =
      Choice.of(
          "tmp* *tmp temp tempdir tempfile temporary scratch cache* *cache build builddir objdir"
              + " outdir workdir lockfile pidfile conftest* confdefs* coverage generated");

  /** These say as much only when they are a folder's whole name; a deploy has a "target" too. */
  private static final Choice FOLDERS =
      Choice.of(
          "dist out output target obj objs gen deps .deps .libs node_modules venv .venv .next .tox"
              + " .gradle *.egg-info *.dsym");

  private static final Choice FILES =
      Choice.of(
          "*.o *.a *.so *.lo *.la *.d *.class *.pyc *.exe *.log *.lock *.pid *.sock *.stamp *.part *.swp *~ core *.core");

  private Leftovers() {}

  /** A path inside the project is given relative to it, so that its location does not count. */
  public static boolean isLeftover(String spelling) {
    String lower = spelling.toLowerCase(Locale.ROOT);
    if (!PathText.isAnchored(lower) || lower.startsWith("/tmp/tmp.…")) {
      return hasWord(lower)
          || FILES.matches(lower)
          || Stream.of(lower.split("/", -1)).anyMatch(FOLDERS::matches);
    }
    return SystemPaths.isTemporary(lower)
        || hasWord(PathText.name(lower))
        || lower.endsWith(".pid")
        || lower.endsWith(".lock");
  }

  /** A word such as {@code "$BUILD_DIR"}. */
  public static boolean isNamedAsLeftover(String typed) {
    return typed.contains("$") && hasWord(PathText.name(typed).toLowerCase(Locale.ROOT));
  }

  private static boolean hasWord(String text) {
    StringTokenizer words = new StringTokenizer(text, "/._-${}*?…\" 0123456789");
    while (words.hasMoreTokens()) {
      if (WORDS.matches(words.nextToken())) {
        return true;
      }
    }
    return false;
  }
}
