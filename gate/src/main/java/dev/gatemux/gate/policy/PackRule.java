package dev.gatemux.gate.policy;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringTokenizer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An {@code ask} or {@code deny} pattern. Unlike a {@link TextEntry} it is matched against commands
 * that would really run, so {@code echo kubectl delete} is not {@code kubectl delete}.
 *
 * <p>A pattern is {@code re:} and a regular expression, found anywhere in a command; one that
 * starts with {@code ^}; or else a {@link WordPattern}.
 */
public final class PackRule {
  private static final List<String> MARKS = List.of("re:", "regex:", "regexp:");

  private final String pattern;
  private final @Nullable String reason;
  private final @Nullable Glob host;
  private final Predicate<Spelling.Command> test;
  private final Literals literals;

  /**
   * Reads a pattern.
   *
   * @param host if given, the rule holds only for commands on such a host
   * @throws IllegalArgumentException for an empty or malformed pattern
   */
  public PackRule(String pattern, @Nullable String reason, @Nullable Glob host) {
    this.pattern = Words.asSeen(pattern);
    this.reason = reason;
    this.host = host;
    int colon = this.pattern.indexOf(':') + 1;
    boolean marked = MARKS.contains(this.pattern.substring(0, colon).toLowerCase(Locale.ROOT));
    if (marked || this.pattern.startsWith("^")) {
      String source = this.pattern.substring(marked ? colon : 0).strip();
      test = regex(source);
      literals = Literals.ofRegex(source);
    } else if (looksLikeRegex(this.pattern)) {
      throw new IllegalArgumentException(
          "\"" + this.pattern + "\" looks like a regular expression; write one as re:EXPRESSION");
    } else {
      WordPattern words = new WordPattern(words(this.pattern));
      test = words::matches;
      literals = words.literals();
    }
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

  /** Such as {@code "systemctl stop" on db-*}. */
  public String title() {
    return "\"" + pattern + "\"" + (host == null ? "" : " on " + host);
  }

  /** Whether the pattern matches anything that a shell line would run, on whatever host. */
  public boolean matches(String line, Assessment assessment) {
    return match(new Spelling(line, Language.BASH, assessment), _ -> true) != Spelling.Match.NONE;
  }

  /** How surely it matches one of a line's commands, of those that {@code counts} accepts. */
  Spelling.Match match(Spelling line, Predicate<Spelling.Command> counts) {
    return literals.foundIn(line.everyCommand())
        ? line.best(
            command ->
                literals.foundIn(command.joined()) && test.test(command) && counts.test(command))
        : Spelling.Match.NONE;
  }

  /** Read as words, such a pattern would silently match nothing. */
  private static boolean looksLikeRegex(String pattern) {
    int group = pattern.indexOf('(');
    int choice = pattern.indexOf('|', group);
    return (group >= 0 && choice > 0 && pattern.indexOf(')', choice) > 0)
        || Stream.of("/^", "(?").anyMatch(pattern::startsWith)
        || Stream.of("\\s+", "\\s*", "\\S+", "\\d+", "\\w+").anyMatch(pattern::contains);
  }

  private static List<String> words(String pattern) {
    List<String> words = new ArrayList<>();
    for (StringTokenizer tokens = new StringTokenizer(pattern); tokens.hasMoreTokens(); ) {
      words.add(tokens.nextToken().toLowerCase(Locale.ROOT));
    }
    if (words.isEmpty()) {
      throw new IllegalArgumentException("the pattern is empty");
    }
    return words;
  }

  private static Predicate<Spelling.Command> regex(String source) {
    if (source.isEmpty()) {
      throw new IllegalArgumentException("the pattern is empty");
    }
    try {
      Pattern regex = Regex.compile(source, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
      return command -> regex.matcher(command.joined()).find();
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "\"" + source + "\" is not a regular expression: " + e.getDescription(), e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PackRule rule
        && pattern.equals(rule.pattern)
        && Objects.equals(reason, rule.reason)
        && Objects.equals(host, rule.host);
  }

  @Override
  public int hashCode() {
    return Objects.hash(pattern, reason, host);
  }
}
