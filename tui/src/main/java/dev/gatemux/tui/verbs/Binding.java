package dev.gatemux.tui.verbs;

import dev.gatemux.gate.policy.Decision;
import dev.gatemux.tui.input.Key;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A key, and the commands that it runs. */
public final class Binding {
  private final Key key;
  private final String note;
  private final boolean repeats;
  private final List<Command> commands;
  private final boolean byPerson;
  private final Map<String, Decision> approvals = new HashMap<>();

  /** {@code byPerson}: it is a default, or was typed at the prompt; no script wrote it. */
  Binding(Key key, String note, boolean repeats, List<Command> commands, boolean byPerson) {
    this.key = key;
    this.note = note;
    this.repeats = repeats;
    this.commands = commands;
    this.byPerson = byPerson;
  }

  public Key key() {
    return key;
  }

  /** What it does, in a few words: its note, or else its commands. */
  public String description() {
    return note.isEmpty() ? text() : note;
  }

  /** Whether it can be pressed again without the prefix. */
  public boolean repeats() {
    return repeats;
  }

  /** The full name of its first verb. */
  public String verb() {
    return commands.isEmpty() ? "" : commands.getFirst().verb().name();
  }

  /** Its commands, as {@code list-keys} prints them. */
  public String text() {
    return commands.stream().map(Command::text).collect(Collectors.joining(" \\; "));
  }

  String note() {
    return note;
  }

  List<Command> commands() {
    return commands;
  }

  boolean byPerson() {
    return byPerson;
  }

  /** What the gate let through for each shell command in it, by the command as it was written. */
  Map<String, Decision> approvals() {
    return approvals;
  }

  Binding with(String note, boolean repeats) {
    var changed = new Binding(key, note, repeats, commands, byPerson);
    changed.approvals.putAll(approvals);
    return changed;
  }
}
