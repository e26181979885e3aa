package dev.gatemux.dist.packaging;

import dev.gatemux.dist.manual.Topic;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.NeverGroup;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import dev.gatemux.panes.session.Option;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What may be typed where, as data that all three shells' completions walk in the same way, so that
 * Tab starts no Java.
 *
 * <p>A place, such as {@code gatemux host add}, has rows of {@code WORD|THEN|DESCRIPTION}. THEN is
 * {@code >PLACE} for a subcommand, {@code =VALUES} for a flag that takes a value, or empty. The
 * word {@code *} stands for an operand. VALUES are words, or {@code @file}, {@code @folder} or
 * {@code @session}.
 */
final class CompletionTable {
  private static final String TOP = "gatemux";

  private final Map<String, List<String>> places = new LinkedHashMap<>();

  CompletionTable(List<Topic> topics) {
    add(TOP, "-L", "=", "use the server of this name");
    add(TOP, "-S", "=@file", "use the server on this socket");
    add(TOP, "-f", "=@file", "a file of verbs for a new server");
    add(TOP, "--help", "", "list the commands");
    add(TOP, "--version", "", "print the version");
    add(TOP, "help", ">" + TOP, "Print a command's help");
    topics.forEach(topic -> add(TOP, topic));
  }

  /** For bash and zsh: each arm sets the array {@code rows}. */
  String asCaseArms() {
    return each(
        (place, rows) -> "    " + place + ") rows=(\n      " + rows + "\n    ) ;;\n",
        Dialect.BASH,
        "\n      ");
  }

  String asFishCases() {
    return each(
        (place, rows) -> "        case " + place + "\n            printf '%s\\n' " + rows + "\n",
        Dialect.FISH,
        " \\\n                ");
  }

  private String each(BinaryOperator<String> arm, Dialect dialect, String gap) {
    StringBuilder text = new StringBuilder();
    places.forEach(
        (place, rows) -> {
          var quoted = rows.stream().map(row -> Quoting.quote(row, dialect));
          text.append(
              arm.apply(Quoting.quote(place, dialect), quoted.collect(Collectors.joining(gap))));
        });
    return text.toString();
  }

  private void add(String parent, Topic topic) {
    String place = parent + " " + topic.name();
    topic.names().forEach(name -> add(parent, name, ">" + place, topic.summary()));
    for (Topic.Flag flag : topic.flags()) {
      String then = flag.value().isEmpty() ? "" : "=" + values(flag.names().getLast(), flag);
      String says = flag.summary().isEmpty() ? flag.value() : flag.summary();
      flag.names().forEach(name -> add(place, name, then, says));
    }
    topic.operands().forEach(operand -> add(place, "*", "=" + values(topic.name(), operand), ""));
    topic.parts().forEach(part -> add(place, part));
  }

  private void add(String place, String word, String then, String description) {
    places
        .computeIfAbsent(place, _ -> new ArrayList<>())
        .add(word + "|" + then + "|" + description);
  }

  /** {@code owner} is the flag or the command that takes the value. */
  private static String values(String owner, Topic.Flag value) {
    String label = value.value().toLowerCase(Locale.ROOT);
    if (label.contains("|")) {
      return label.replace('|', ' ');
    }
    return switch (owner) {
      case "--profile", "--floor", "profile" -> words(Profile.values(), Profile::word);
      case "--mode", "--permission-mode" -> words(Mode.values(), Mode::word);
      case "--author" -> words(Author.values(), Author::word);
      case "--tier" -> words(Tier.values(), Tier::word);
      case "--outcome" -> words(Outcome.values(), Outcome::word);
      case "lift" -> words(NeverGroup.values(), NeverGroup::word);
      default -> valuesOfLabel(label);
    };
  }

  private static String valuesOfLabel(String label) {
    return switch (label) {
      case "file", "script", "pem", "path" -> "@file";
      case "folder", "dir", "start-directory", "working-directory" -> "@folder";
      case "target-session", "target-window", "target-pane", "pane" -> "@session";
      case "src-window", "src-pane", "dst-window", "dst-pane" -> "@session";
      case "option" -> words(Option.values(), Option::label);
      default -> "";
    };
  }

  private static <T> String words(T[] constants, Function<T, String> word) {
    return Stream.of(constants).map(word).collect(Collectors.joining(" "));
  }
}
