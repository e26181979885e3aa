package dev.gatemux.gate.config;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.PackRule;
import dev.gatemux.gate.policy.Words;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.toml.Toml;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An {@code ask} or {@code deny} rule as its author writes it. An empty text is one left out.
 *
 * @param examples lines that the pattern must match
 * @param lookAlikes lines that it must not
 */
public record WrittenRule(
    Kind kind,
    String pattern,
    String reason,
    String host,
    List<String> examples,
    List<String> lookAlikes) {

  /** Which of a pack's lists holds it. */
  public enum Kind {
    ASK,
    DENY;

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Such as {@code deny "systemctl stop" on db-*}. */
  public String title() {
    return kind.key() + " \"" + pattern + "\"" + (host.isEmpty() ? "" : " on " + host);
  }

  /** Whether a person who names this pattern means this rule. */
  public boolean hasPattern(String other) {
    return List.of(Words.asSeen(pattern).toLowerCase(Locale.ROOT).split("\\s+"))
        .equals(List.of(Words.asSeen(other).toLowerCase(Locale.ROOT).split("\\s+")));
  }

  boolean sameRule(WrittenRule other) {
    return kind == other.kind && hasPattern(other.pattern) && host.equalsIgnoreCase(other.host);
  }

  static List<WrittenRule> read(Section pack, Kind kind) {
    return pack.textsOrSections(
        kind.key(),
        pattern -> new WrittenRule(kind, pattern, "", "", List.of(), List.of()),
        Packs.RULE_KEYS,
        rule ->
            new WrittenRule(
                kind,
                rule.required("pattern", text -> text),
                rule.text("reason", text -> text).orElse(""),
                rule.text("host", text -> text).orElse(""),
                rule.texts("examples", text -> text),
                rule.texts("look-alikes", text -> text)));
  }

  /** Tries every example of a pack whose patterns are well-formed, and complains at its line. */
  static void checkExamples(Section pack) {
    Classifier classifier = new Classifier();
    for (Kind kind : Kind.values()) {
      pack.textsOrSections(
          kind.key(),
          _ -> List.of(),
          Packs.RULE_KEYS,
          section -> {
            PackRule rule = section.required("pattern", text -> new PackRule(text, null, null));
            section.texts("examples", line -> tried(rule, line, true, classifier));
            return section.texts("look-alikes", line -> tried(rule, line, false, classifier));
          });
    }
  }

  /** Complains of a rule that is not in a file yet, so with no line. */
  void check() {
    PackRule rule = new PackRule(pattern, null, host.isEmpty() ? null : HostProfile.pattern(host));
    Classifier classifier = new Classifier();
    examples.forEach(line -> tried(rule, line, true, classifier));
    lookAlikes.forEach(line -> tried(rule, line, false, classifier));
  }

  private static String tried(PackRule rule, String line, boolean wanted, Classifier classifier) {
    if (rule.matches(line, classifier.assess(line, Language.BASH, Surroundings.UNKNOWN))
        != wanted) {
      throw new IllegalArgumentException(
          "\"%s\" %s \"%s\""
              .formatted(
                  rule.pattern(),
                  wanted ? "does not match its example" : "matches its look-alike",
                  line));
    }
    return line;
  }

  Map<String, String> pairs() {
    Map<String, String> pairs = new LinkedHashMap<>();
    pairs.put("pattern", Toml.quote(pattern));
    pairs.put("reason", Toml.quote(reason));
    pairs.put("host", Toml.quote(host));
    pairs.put("examples", examples.stream().map(Toml::quote).toList().toString());
    pairs.put("look-alikes", lookAlikes.stream().map(Toml::quote).toList().toString());
    pairs.values().removeIf(value -> Stream.of("\"\"", "[]").anyMatch(value::equals));
    return pairs;
  }
}
