package dev.gatemux.tui.verbs;

import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.verbs.syntax.VerbException;
import dev.gatemux.tui.verbs.syntax.Words;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** Verbs that make, remove and list key bindings. */
final class KeyVerbs {
  private record Entry(String table, Binding binding) {
    String key() {
      return Words.quote(binding.key().toString());
    }
  }

  private KeyVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "bind-key bind",
            "[-nr] [-T key-table] [-N note] key [command ...]",
            "Bind a key after the prefix; -n without it, -r so that it repeats",
            KeyVerbs::bind),
        new Verb(
            "unbind-key unbind",
            "[-anq] [-T key-table] [key]",
            "Remove a binding, or with -a all of a table's",
            KeyVerbs::unbind),
        new Verb(
            "list-keys lsk",
            "[-N] [-T key-table] [key]",
            "List the bindings as commands, or with -N their notes",
            KeyVerbs::list));
  }

  private static String table(Call call) {
    return call.value('T', call.has('n') ? KeyTables.ROOT : KeyTables.PREFIX);
  }

  private static void bind(Call call) {
    Key key = KeyTables.key(call.operands().getFirst());
    Binding binding;
    if (call.operands().size() > 1) {
      List<Command> commands = bound(call.server(), call.operands());
      binding =
          new Binding(key, call.value('N', ""), call.has('r'), commands, call.run().byPerson());
    } else {
      Binding old = call.server().keys().table(table(call)).get(key);
      if (old == null) {
        return;
      }
      binding = old.with(call.value('N', old.note()), call.has('r') || old.repeats());
    }
    List<String> shellCommands =
        call.operands().size() > 1
            ? ShellCommands.in(call.server(), binding.commands())
            : List.of();
    approve(call, binding, shellCommands.iterator());
  }

  /** The commands after the key: as words, or as the text of one word or block. */
  private static List<Command> bound(Server server, List<String> operands) {
    List<String> words = operands.subList(1, operands.size());
    return words.size() == 1
        ? ScriptVerbs.read(server, words.getFirst())
        : server.table().read(Words.chain(words));
  }

  /** The key is bound only once the gate has let each of its shell commands through. */
  private static void approve(Call call, Binding binding, Iterator<String> shellCommands) {
    if (shellCommands.hasNext() && !call.server().gate().controls().dryRun()) {
      ShellCommand.of(call, shellCommands.next(), call.run().current())
          .approveFor(binding, _ -> approve(call, binding, shellCommands));
    } else {
      call.server().keys().table(table(call)).put(binding.key(), binding);
    }
  }

  private static void unbind(Call call) {
    KeyTables keys = call.server().keys();
    try {
      if (call.has('a') != call.operands().isEmpty()) {
        throw new VerbException(call.has('a') ? "key given with -a" : "missing key");
      }
      if (call.has('a')) {
        keys.table(keys.existing(table(call))).clear();
      } else {
        Key key = KeyTables.key(call.operands().getFirst());
        keys.table(keys.existing(table(call))).remove(key);
      }
    } catch (VerbException e) {
      if (!call.has('q')) {
        throw e;
      }
    }
  }

  private static void list(Call call) {
    Viewer viewer = call.run().viewer();
    if (call.has('N') && viewer != null) {
      viewer.open(Viewer.Panel.KEYS);
      return;
    }
    List<Entry> entries = entries(call);
    if (call.has('N')) {
      notes(call, entries);
      return;
    }
    boolean anyRepeats = entries.stream().anyMatch(each -> each.binding().repeats());
    String row =
        "bind-key %s-T " + column(entries, Entry::table) + " " + column(entries, Entry::key);
    for (Entry each : entries) {
      String repeats = each.binding().repeats() ? "-r " : anyRepeats ? "   " : "";
      call.print(row.formatted(repeats, each.table(), each.key()) + " " + each.binding().text());
    }
  }

  private static List<Entry> entries(Call call) {
    KeyTables keys = call.server().keys();
    String named = call.arguments().operand(0, "");
    Key only =
        named.isEmpty()
            ? null
            : Key.parse(named).orElseThrow(() -> new VerbException("invalid key: " + named));
    var entries = new ArrayList<Entry>();
    for (String table : call.has('T') ? List.of(keys.existing(table(call))) : keys.names()) {
      keys.table(table).values().stream()
          .filter(binding -> only == null || only.equals(binding.key()))
          .forEach(binding -> entries.add(new Entry(table, binding)));
    }
    if (only != null && entries.isEmpty()) {
      throw new VerbException("unknown key: " + named);
    }
    return entries;
  }

  private static void notes(Call call, List<Entry> entries) {
    String prefix = call.has('T') ? "" : call.expand("#{prefix} ", call.run().current());
    Function<Entry, String> keys =
        each -> (each.table().equals(KeyTables.PREFIX) ? prefix : "") + each.binding().key();
    List<Entry> noted =
        entries.stream()
            .filter(each -> !each.binding().note().isEmpty())
            .filter(
                each ->
                    call.has('T')
                        || List.of(KeyTables.ROOT, KeyTables.PREFIX).contains(each.table()))
            .toList();
    String row = column(noted, keys) + " %s";
    noted.forEach(each -> call.print(row.formatted(keys.apply(each), each.binding().note())));
  }

  /** The format of a column that is as wide as its longest text. */
  private static String column(List<Entry> entries, Function<Entry, String> text) {
    return "%-" + entries.stream().map(text).mapToInt(String::length).reduce(1, Math::max) + "s";
  }
}
