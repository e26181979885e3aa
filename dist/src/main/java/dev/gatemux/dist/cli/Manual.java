package dev.gatemux.dist.cli;

import dev.gatemux.dist.manual.Topic;
import dev.gatemux.dist.manual.VerbTopics;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.policy.Nearest;
import dev.gatemux.panes.session.Option;
import dev.gatemux.tui.verbs.Reference;
import dev.gatemux.tui.verbs.Verb;
import dev.gatemux.tui.verbs.syntax.Words;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Commands and verbs together: their help, and advice on a line that fits neither. */
public final class Manual {
  private static final String HELP = "--help";
  private static final String SEE_ALL = "See gatemux --help, and gatemux list-commands";

  private final Reference reference = new Reference();

  /** The commands that need no server. */
  public List<Topic> commands() {
    return Cli.COMMANDS.stream().sorted().map(Manual::command).toList();
  }

  /** The verbs, less those whose name a command answers to first. */
  public List<Topic> verbs() {
    VerbTopics topics = new VerbTopics();
    return reference.verbs().stream()
        .filter(verb -> !Cli.COMMANDS.contains(verb.name()))
        .map(topics::of)
        .toList();
  }

  /** The help that these words ask for. In {@code send-keys ls --help} they ask for none. */
  public Optional<String> helpAskedBy(List<String> words) {
    int at = words.indexOf(HELP);
    if (at < 1) {
      return Optional.empty();
    }
    List<String> before = words.subList(1, at);
    return reference
        .verb(words.getFirst())
        .filter(
            verb ->
                choices(verb).containsAll(before)
                    || reference.fault(words.subList(0, at + 1)).isPresent())
        .filter(_ -> Words.chain(words).size() == 1)
        .flatMap(verb -> help(List.of(verb.name())));
  }

  /** The help of a command, a subcommand or a verb. */
  Optional<String> help(List<String> names) {
    if (!Cli.COMMANDS.contains(names.getFirst())) {
      return reference.verb(names.getFirst()).map(verb -> new VerbTopics().of(verb).help());
    }
    Topic topic = command(names.getFirst());
    return Optional.of(
        topic.parts().stream()
            .filter(part -> names.size() > 1 && part.names().contains(names.get(1)))
            .findFirst()
            .orElse(topic)
            .help());
  }

  /** What to add after these verbs have failed; nothing if they are well spelled. */
  public Optional<String> advice(List<String> words) {
    return Words.chain(words).stream().flatMap(each -> adviceOnOne(each).stream()).findFirst();
  }

  private Optional<String> adviceOnOne(List<String> words) {
    String name = words.getFirst();
    Optional<Verb> verb = reference.verb(name);
    if (reference.faultOfCommands(List.of(words)).isEmpty()) {
      return verb.flatMap(known -> adviceOnOperand(known, reference.operands(words)));
    }
    if (verb.isPresent()) {
      return Optional.of(VerbTopics.usage(verb.get()) + "See gatemux " + name + " --help");
    }
    if (Cli.COMMANDS.contains(name)) {
      return Optional.of("Put " + name + " first, with no -L, -S or -f, and chain nothing to it.");
    }
    List<String> known = new ArrayList<>(Cli.COMMANDS);
    reference.verbs().forEach(each -> known.addAll(List.of(each.name(), each.alias())));
    known.addAll(List.of("help", "--version"));
    known.removeIf(String::isEmpty);
    return Optional.of(Nearest.question(name, known).orElse(SEE_ALL));
  }

  private static Optional<String> adviceOnOperand(Verb verb, List<String> operands) {
    String typed = operands.isEmpty() ? "" : operands.getFirst();
    List<String> known = choices(verb);
    if (verb.name().contains("-option") && !typed.startsWith("@")) {
      known = Stream.of(Option.values()).map(Option::label).toList();
    }
    return known.contains(typed) ? Optional.empty() : Nearest.question(typed, known);
  }

  /** The words that a verb's first operand must be one of, if its usage lists them. */
  private static List<String> choices(Verb verb) {
    return Stream.of(verb.usage().split("[\\[\\] ]"))
        .filter(word -> word.contains("|"))
        .limit(1)
        .flatMap(word -> Stream.of(word.split("\\|")))
        .filter(word -> !word.startsWith("-"))
        .toList();
  }

  private static Topic command(String name) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    Console unused =
        new Console(
            Map.of(),
            () -> Folders.of(Map.of()),
            Path.of(""),
            InputStream.nullInputStream(),
            nowhere,
            nowhere);
    return Topic.of(new CommandLine(Cli.command(name, unused)));
  }
}
