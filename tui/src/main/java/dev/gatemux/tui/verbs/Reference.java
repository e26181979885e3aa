package dev.gatemux.tui.verbs;

import dev.gatemux.tui.verbs.syntax.VerbException;
import dev.gatemux.tui.verbs.syntax.Words;
import java.util.List;
import java.util.Optional;

/** The table of verbs with no server behind it, for help and for finding mistakes. */
public final class Reference {
  /** A default key after the prefix. */
  public record Shortcut(String key, String does) {}

  private final Table table = Table.ALL;

  public List<Verb> verbs() {
    return table.verbs();
  }

  /** By name, alias or a beginning that only one has. */
  public Optional<Verb> verb(String typed) {
    try {
      return Optional.of(table.find(typed));
    } catch (VerbException none) {
      return Optional.empty();
    }
  }

  /** What a server would say against these words before it ran any of them. */
  public Optional<String> fault(List<String> argv) {
    return faultOfCommands(Words.chain(argv));
  }

  /** The same, for words that are already split into commands. */
  public Optional<String> faultOfCommands(List<List<String>> commands) {
    try {
      table.read(commands);
      return Optional.empty();
    } catch (VerbException e) {
      return Optional.of(e.reason());
    }
  }

  /** What follows the flags of one command that has no {@link #fault}. */
  public List<String> operands(List<String> words) {
    return table.read(List.of(words)).getFirst().arguments().operands();
  }

  public List<Shortcut> shortcuts() {
    return new KeyTables()
        .table(KeyTables.PREFIX).values().stream()
            .map(binding -> new Shortcut(binding.key().toString(), binding.description()))
            .toList();
  }
}
