package dev.gatemux.dist.manual;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/**
 * A command, a subcommand or a verb.
 *
 * @param names the name, and then any aliases
 * @param usage a line for each form
 * @param description paragraphs, of which the first sums it up
 * @param operands what follows the flags, each as a flag with no name
 * @param parts its subcommands
 * @param help all that {@code --help} prints
 */
public record Topic(
    List<String> names,
    List<String> usage,
    List<String> description,
    List<Flag> flags,
    List<Flag> operands,
    List<Topic> parts,
    String help) {

  /** {@code value} is the label of what the flag takes, or nothing. */
  public record Flag(List<String> names, String value, String summary) {}

  /** From a picocli command, whose name may start with {@code gatemux}. */
  public static Topic of(CommandLine command) {
    command.setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF));
    CommandSpec spec = command.getCommandSpec();
    List<String> names = new ArrayList<>(List.of(spec.name().replace("gatemux ", "")));
    names.addAll(List.of(spec.aliases()));
    List<Flag> flags =
        spec.options().stream()
            .filter(option -> !option.hidden())
            .map(
                option ->
                    new Flag(
                        List.of(option.names()),
                        option.arity().max() > 0 ? option.paramLabel() : "",
                        String.join(" ", option.description())))
            .toList();
    List<String> description = new ArrayList<>(List.of(spec.usageMessage().description()));
    Stream.of(spec.usageMessage().footer())
        .takeWhile(line -> !line.startsWith("Example"))
        .filter(line -> !line.isBlank())
        .forEach(description::add);
    String synopsis = command.getHelp().synopsis(0).strip().replaceAll("\\s+", " ");
    return new Topic(
        names,
        List.of(synopsis.split(" (?=gatemux )")),
        description,
        flags,
        spec.positionalParameters().stream()
            .map(arg -> new Flag(List.of(), arg.paramLabel(), String.join(" ", arg.description())))
            .toList(),
        command.getSubcommands().values().stream().distinct().map(Topic::of).toList(),
        command.getUsageMessage());
  }

  public String name() {
    return names.getFirst();
  }

  /** The first sentence of the description, without its full stop. */
  public String summary() {
    return description.isEmpty() ? "" : description.getFirst().split("\\.( |$)", 2)[0];
  }

  public List<String> examples() {
    return help.lines()
        .dropWhile(line -> !line.startsWith("Example"))
        .filter(line -> line.startsWith("  "))
        .map(String::strip)
        .toList();
  }
}
