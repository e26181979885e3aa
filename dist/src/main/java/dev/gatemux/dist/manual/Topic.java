package dev.gatemux.dist.manual;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/**
 * A command, a subcommand or a verb.
 *
 * @param names the name, and then any aliases
 * @param operands what follows the flags, each by its label
 * @param parts its subcommands
 * @param help all that {@code --help} prints
 */
public record Topic(
    List<String> names,
    String summary,
    List<Flag> flags,
    List<String> operands,
    List<Topic> parts,
    String help) {

  /** {@code value} is the label of what the flag takes, or nothing. */
  public record Flag(List<String> names, String value, String summary) {}

  /** From a picocli command, whose name may start with {@code gatemux}. */
  public static Topic of(CommandLine command) {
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
    String[] description = spec.usageMessage().description();
    return new Topic(
        names,
        description.length == 0 ? "" : description[0],
        flags,
        spec.positionalParameters().stream().map(ArgSpec::paramLabel).toList(),
        command.getSubcommands().values().stream().distinct().map(Topic::of).toList(),
        command.getUsageMessage(CommandLine.Help.Ansi.OFF));
  }

  public String name() {
    return names.getFirst();
  }

  /** This topic, and those below it. */
  public Stream<Topic> withParts() {
    return Stream.concat(Stream.of(this), parts.stream().flatMap(Topic::withParts));
  }
}
