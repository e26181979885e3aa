package dev.gatemux.gate.paths;

import dev.gatemux.gate.options.Choice;
import java.util.Locale;
import java.util.StringTokenizer;

/** Which paths look like the temporary and build files that a script clears up after itself. */
public final class Leftovers {
  private static final Choice WORDS =
      Choice.of(
          "tmp* *tmp temp tempdir tempfile temporary scratch cache* *cache pycache build builddir"
              + " dist out outdir output target obj objs o a so lo la class pyc exe lock lockfile"
              + " pid pidfile sock stamp part swp core conftest* confdefs* libs deps coverage"
              + " staging workdir generated gen dsym egg modules venv");

  private Leftovers() {}

  /** Judges the path as the script spells it, so that the project's own location does not count. */
  public static boolean isLeftover(String spelling) {
    String lower = spelling.toLowerCase(Locale.ROOT);
    if (lower.startsWith("/") || PathText.startsAtHome(lower)) {
      return SystemPaths.isTemporary(lower) || hasWord(PathText.name(lower));
    }
    return hasWord(lower) || lower.endsWith(".log");
  }

  private static boolean hasWord(String text) {
    StringTokenizer words = new StringTokenizer(text, "/._-${}*?… 0123456789");
    while (words.hasMoreTokens()) {
      if (WORDS.matches(words.nextToken())) {
        return true;
      }
    }
    return false;
  }
}
