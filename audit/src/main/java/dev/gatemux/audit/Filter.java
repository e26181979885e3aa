package dev.gatemux.audit;

import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.Words;
import dev.gatemux.gate.risk.Tier;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Which rows to show. A row must pass every kind of term and hold every text; of the other kinds,
 * any one value will do.
 */
public final class Filter {
  /** The host of rows that ran on this machine. */
  private static final String LOCAL = "local";

  private static final List<String> KINDS =
      List.of("text", "tier", "outcome", "host", "author", "since", "until");

  private final List<String> texts = new ArrayList<>();
  private final Set<String> tiers = new HashSet<>();
  private final Set<String> outcomes = new HashSet<>();
  private final Set<String> authors = new HashSet<>();
  private final List<Glob> hosts = new ArrayList<>();
  private Period period = Period.ALWAYS;

  /** One condition, such as {@code tier} and {@code caution,destructive}. */
  public record Term(String kind, String value) {}

  /** Throws {@link IllegalArgumentException}, with the choices, for a value that means nothing. */
  public Filter(List<Term> terms, Instant now) {
    for (Term term : terms) {
      switch (term.kind()) {
        case "text" -> texts.add(term.value().toLowerCase(Locale.ROOT));
        case "since" -> period = period.since(term.value(), now);
        case "until" -> period = period.until(term.value(), now);
        default -> List.of(term.value().split(",", -1)).forEach(word -> add(term.kind(), word));
      }
    }
  }

  /** Reads a line such as {@code tier:destructive since:2h "rm -r"}. */
  public static Filter parse(String line, Instant now) {
    List<Term> terms = new ArrayList<>();
    String[] pieces = line.split("\"", -1);
    for (int i = 0; i < pieces.length; i++) {
      if (i % 2 == 1) {
        terms.add(new Term("text", pieces[i]));
        continue;
      }
      for (String word : pieces[i].split(" ", -1)) {
        String[] halves = word.split(":", 2);
        if (halves.length < 2 || !KINDS.contains(halves[0])) {
          terms.add(new Term("text", word));
        } else if (!halves[1].isEmpty()) {
          terms.add(new Term(halves[0], halves[1]));
        }
      }
    }
    return new Filter(terms, now);
  }

  private void add(String kind, String word) {
    switch (kind) {
      case "tier" -> tiers.add(Words.parse(Tier.values(), word, "a tier").word());
      case "outcome" -> outcomes.add(Words.parse(Outcome.values(), word, "an outcome").word());
      case "author" -> authors.add(Words.parse(Author.values(), word, "an author").word());
      case "host" -> hosts.add(new Glob(withoutUser(word)));
      default -> throw new IllegalArgumentException(kind + " is not a filter");
    }
  }

  public Period period() {
    return period;
  }

  public boolean matches(LoggedRow row) {
    return (tiers.isEmpty() || tiers.contains(row.tier()))
        && (outcomes.isEmpty() || outcomes.contains(row.outcome()))
        && (authors.isEmpty() || authors.contains(row.author()))
        && period.holds(row.time())
        && (hosts.isEmpty() || onHost(row.host() == null ? LOCAL : withoutUser(row.host())))
        && (texts.isEmpty() || holdsTexts(row.command().toLowerCase(Locale.ROOT)));
  }

  private boolean onHost(String host) {
    return hosts.stream().anyMatch(glob -> glob.matches(host));
  }

  private boolean holdsTexts(String command) {
    return texts.stream().allMatch(command::contains);
  }

  private static String withoutUser(String host) {
    return host.substring(host.lastIndexOf('@') + 1);
  }
}
