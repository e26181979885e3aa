package dev.gatemux.agents.runbook;

import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.ParseResult;
import dev.gatemux.gate.shell.ShellParser;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Words such as {@code <host>}, which the reader is meant to replace. A shell takes one for two
 * redirects, so {@code cp <source> backup} would empty {@code backup}.
 */
final class Placeholders {
  private static final Pattern WORD =
      Pattern.compile("<(?<![<\\\\]<)(\\p{L}(?:[\\p{L}\\p{N}_ .:/@'-]{0,60}[\\p{L}\\p{N}])?)>");

  /** Text that no shell can read, unless it is quoted. */
  private static final String NONSENSE = " ;;;;&&& ";

  private static final int MAX_TRIED = 50;

  private Placeholders() {}

  /** Those outside quotes and, if asked for, those in quotes that do not look like markup. */
  static List<String> in(String command, Dialect dialect, boolean quotedToo) {
    // Markup can hold thousands of candidates, and one parse clears them all.
    boolean allQuoted = parses(WORD.matcher(command).replaceAll(NONSENSE), dialect);
    return WORD.matcher(command)
        .results()
        .map(MatchResult::group)
        .distinct()
        .limit(MAX_TRIED)
        .filter(word -> !command.contains("</" + word.substring(1)))
        .filter(
            word ->
                (quotedToo && readsAsBlank(word))
                    || !(allQuoted || isQuoted(word, command, dialect)))
        .toList();
  }

  /** The command with a plain word of the same length for each placeholder outside quotes. */
  static String masked(String command, Dialect dialect) {
    String masked = command;
    for (String word : in(command, dialect, false)) {
      masked = masked.replace(word, plain(word));
    }
    return masked;
  }

  /** As {@link #masked} for all that look like one, which is enough to tell where commands end. */
  static String allMasked(String text) {
    return WORD.matcher(text).replaceAll(word -> plain(word.group()));
  }

  private static String plain(String word) {
    return word.replace('<', '_').replace('>', '_').replace(' ', '_').replace('\'', '_');
  }

  private static boolean isQuoted(String word, String command, Dialect dialect) {
    return parses(allMasked(command.replace(word, NONSENSE)), dialect);
  }

  private static boolean parses(String text, Dialect dialect) {
    return ShellParser.parse(text, dialect) instanceof ParseResult.Parsed;
  }

  private static boolean readsAsBlank(String word) {
    boolean isAddress = word.contains("@") || word.contains("/");
    boolean isJoined = word.contains("-") || word.contains("_") || word.startsWith("<your");
    return !isAddress && (isJoined || word.equals(word.toUpperCase(Locale.ROOT)));
  }
}
