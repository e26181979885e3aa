package dev.gatemux.dist.cli;

import dev.gatemux.gate.config.ConfigFile;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.SystemPolicyFile;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.TextEntry;
import dev.gatemux.gate.policy.Words;
import dev.gatemux.gate.risk.NeverGroup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code gatemux never}. */
@Command(
    name = "gatemux never",
    description = "Never allowed: what does not run under any profile or approval.",
    footer = {"", "Example:", "  gatemux never add 'drop schema billing'"})
final class NeverCommand extends CommandGroup {

  NeverCommand(Console console) {
    super(console);
  }

  @Override
  public Integer call() {
    return list();
  }

  @Command(
      name = "list",
      description = "Lists the built-in groups and the added texts.",
      footer = {"", "Example:", "  gatemux never list"})
  int list() {
    Policy policy = console.settings().policy();
    for (NeverGroup group : NeverGroup.values()) {
      String lifted =
          policy.lifted().contains(group) ? " (lifted in " + policy.systemFile() + ")" : "";
      console.line("%-14s %s%s".formatted(group.word(), group.covers(), lifted));
    }
    entries(policy).forEach(entry -> console.line("\"" + entry.text() + "\" in " + entry.file()));
    return 0;
  }

  @Command(
      name = "add",
      description = "Adds a text to your config; a line that contains it is blocked.",
      footer = {"", "Example:", "  gatemux never add 'drop schema billing'"})
  int add(@Parameters(paramLabel = "TEXT", arity = "1..*") List<String> words) {
    TextEntry entry = entry(words);
    if (new ConfigFile(console.folders()).add(ConfigFile.Listed.NEVER, entry.text())) {
      console.changed("never add \"" + entry.text() + "\"");
    }
    console.line("Never allowed: \"" + entry.text() + "\"");
    return 0;
  }

  @Command(
      name = "remove",
      description = "Removes a text from your config.",
      footer = {"", "Example:", "  gatemux never remove 'drop schema billing'"})
  int remove(@Parameters(paramLabel = "TEXT", arity = "1..*") List<String> words) {
    TextEntry entry = entry(words);
    String quoted = "\"" + entry.text() + "\"";
    if (new ConfigFile(console.folders()).remove(ConfigFile.Listed.NEVER, entry.text())) {
      console.changed("never remove " + quoted);
      console.line("Removed " + quoted + ". A running server drops it after a key press there.");
      return 0;
    }
    console.complain(
        entries(console.settings().policy())
            .filter(listed -> listed.plain().equals(entry.plain()))
            .map(listed -> quoted + " is not in your config but in " + listed.file())
            .findFirst()
            .or(
                () ->
                    NeverGroup.named(entry.plain())
                        .map(
                            group ->
                                quoted
                                    + " is built in; an administrator can run: sudo gatemux never lift "
                                    + group.word()))
            .orElse(quoted + " is not listed; see gatemux never list"));
    return Cli.NOT_FOUND;
  }

  @Command(
      name = "lift",
      description = "As root: takes a built-in group off the list, for every user.",
      footer = {"", "Example:", "  gatemux never lift disks"})
  int lift(@Parameters(paramLabel = "GROUP") String word) {
    NeverGroup group = Words.parse(NeverGroup.values(), word, "a built-in group");
    Folders folders = console.folders();
    Path folder =
        Files.exists(folders.system())
            ? folders.system()
            : folders.system().resolve("..").normalize();
    if (!Files.isWritable(folder)) {
      throw new IllegalArgumentException(
          "only root can lift a group: sudo gatemux never lift " + group.word());
    }
    if (new SystemPolicyFile(folders).lift(group)) {
      console.changed("never lift " + group.word());
    }
    console.line(
        group.word()
            + " is lifted in "
            + folders.systemPolicy()
            + "; its commands are now ordinary Irreversible ones.");
    return 0;
  }

  private TextEntry entry(List<String> words) {
    return TextEntry.of(String.join(" ", words), console.folders().configFile());
  }

  private static Stream<TextEntry> entries(Policy policy) {
    return policy.packs().stream().flatMap(pack -> pack.never().stream());
  }
}
