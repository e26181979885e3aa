package dev.gatemux.tui.verbs;

import dev.gatemux.tui.copy.CopyKeys;
import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Key bindings by table. A table's defaults are read when it is first needed. */
final class KeyTables {
  static final String ROOT = "root";
  static final String PREFIX = "prefix";

  private final Map<String, Map<Key, Binding>> tables = new TreeMap<>();
  private final Set<String> scriptedPrefixes = new HashSet<>();

  static Key key(String name) {
    boolean mouse = Stream.of("Mouse", "Wheel", "Click").anyMatch(name::contains);
    return Key.parse(name)
        .orElseThrow(
            () -> new VerbException((mouse ? "unsupported key: " : "unknown key: ") + name));
  }

  SortedSet<String> names() {
    var names = new TreeSet<>(tables.keySet());
    names.addAll(DefaultKeys.TABLES);
    return names;
  }

  /** Refuses a table that has never had a binding. */
  String existing(String name) {
    if (!names().contains(name)) {
      throw new VerbException("table " + name + " doesn't exist");
    }
    return name;
  }

  /** The table itself, for reading and changing, in the order of binding. */
  Map<Key, Binding> table(String name) {
    return tables.computeIfAbsent(name, this::defaults);
  }

  /** Notes who made a key the prefix. */
  void prefixSet(String key, boolean byScript) {
    if (byScript) {
      scriptedPrefixes.add(key);
    } else {
      scriptedPrefixes.remove(key);
    }
  }

  /** False where a script has put the prefix on a key that a person may only be typing. */
  boolean isMeantAsPrefix(Key key) {
    return key.has(Key.CTRL) || key.has(Key.META) || !scriptedPrefixes.contains(key.toString());
  }

  private Map<Key, Binding> defaults(String name) {
    var table = new LinkedHashMap<Key, Binding>();
    for (DefaultKeys.Line each :
        name.equals(PREFIX) ? DefaultKeys.PREFIX_LINES : List.<DefaultKeys.Line>of()) {
      table.put(
          each.key(), new Binding(each.key(), each.note(), each.repeats(), each.commands(), true));
    }
    for (CopyKeys.Binding each : CopyKeys.of(name)) {
      Key key = key(each.key());
      table.put(key, new Binding(key, "", false, Table.ALL.read(List.of(each.command())), true));
    }
    return table;
  }
}
