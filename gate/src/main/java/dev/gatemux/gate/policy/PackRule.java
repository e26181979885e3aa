package dev.gatemux.gate.policy;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringTokenizer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An {@code ask} or {@code deny} pattern. Unlike a {@link TextEntry} it is matched against commands
 * that would really run, so {@code echo kubectl delete} is not {@code kubectl delete}.
 *
 * <p>A pattern is {@code re:} and a regular expression, found anywhere in a command; or a glob over
 * the whole command, if it has a {@code *}; or plain words: the program, then the others in order
 * with anything between them.
 */
public final class PackRule {
  private static final String REGEX = "re:";

  private final String pattern;
  private final @Nullable String reason;
  private final @Nullable Glob host;
  private final Predicate<Spelling.Command> test;

  /**
   * Reads a pattern.
   *
   * @param host if given, the rule holds only for commands on such a host
   * @throws IllegalArgumentException for an empty or malformed pattern
   */
  public PackRule(String pattern, @Nullable String reason, @Nullable Glob host) {
    this.pattern = pattern.strip();
    this.reason = reason;
    this.host = host;
    this.test = compile(this.pattern);
  }

  public String pattern() {
    return pattern;
  }

  public @Nullable String reason() {
    return reason;
  }

  public @Nullable Glob host() {
    return host;
  }

  boolean matches(Spelling.Command command) {
    return test.test(command);
  }

  private static Predicate<Spelling.Command> compile(String pattern) {
    if (pattern.startsWith(REGEX)) {
      return regex(pattern.substring(REGEX.length()).strip());
    }
    List<String> words = new ArrayList<>();
    for (StringTokenizer tokens = new StringTokenizer(pattern); tokens.hasMoreTokens(); ) {
      words.add(tokens.nextToken().toLowerCase(Locale.ROOT));
    }
    if (words.isEmpty()) {
      throw new IllegalArgumentException("the pattern is empty");
    }
    if (pattern.contains("*")) {
      return glob(String.join(" ", words));
    }
    return command ->
        command.statement()
            ? Collections.indexOfSubList(command.words(), words) >= 0
            : startsRight(words.getFirst(), command.words().getFirst())
                && inOrder(words, command.words());
  }

  private static Predicate<Spelling.Command> regex(String source) {
    try {
      Pattern regex = Pattern.compile(source, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
      return command -> regex.matcher(command.joined()).find();
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "\"" + source + "\" is not a regular expression: " + e.getDescription(), e);
    }
  }

  private static Predicate<Spelling.Command> glob(String source) {
    Glob whole = new Glob(source);
    Glob start = new Glob(source + " *");
    Glob inside = new Glob("* " + source + " *");
    return command -> {
      String text = command.joined();
      return whole.matches(text)
          || start.matches(text)
          || (command.statement() && inside.matches(" " + text + " "));
    };
  }

  /** A pattern that starts with an option, such as {@code --no-verify}, is for any program. */
  private static boolean startsRight(String first, String program) {
    return first.startsWith("-") || first.equals(program) || first.endsWith("/" + program);
  }

  private static boolean inOrder(List<String> wanted, List<String> words) {
    int next = wanted.getFirst().startsWith("-") ? 0 : 1;
    for (String word : words.subList(1, words.size())) {
      if (next < wanted.size() && spells(word, wanted.get(next))) {
        next++;
      } else if (next + 1 < wanted.size()
          && word.equals(wanted.get(next) + "=" + wanted.get(next + 1))) {
        next += 2;
      }
      if (next < wanted.size() && word.endsWith("=" + wanted.get(next))) {
        next++;
      }
    }
    return next == wanted.size();
  }

  private static boolean spells(String word, String wanted) {
    return word.equals(wanted) || word.startsWith(wanted + "=") || word.startsWith(wanted + "/");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PackRule rule
        && pattern.equals(rule.pattern)
        && Objects.equals(host, rule.host);
  }

  @Override
  public int hashCode() {
    return Objects.hash(pattern, host);
  }
}
