package dev.gatemux.gate.catalogue;

import dev.gatemux.gate.toml.Toml;
import dev.gatemux.gate.toml.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A TOML table whose keys are taken one by one, so that any left over are known to be wrong. */
final class Table {
  private final Map<String, Object> entries = new LinkedHashMap<>();

  static Table read(String text) {
    return (Table)
        plain(
            Toml.parse(
                text,
                (line, _, problem) ->
                    new IllegalArgumentException("line " + line + ": " + problem)));
  }

  private static Object plain(Value value) {
    return switch (value) {
      case Value.Text text -> text.text();
      case Value.Bare bare -> bare.word();
      case Value.Items list -> {
        List<Object> items = new ArrayList<>();
        for (Value item : list.items()) {
          items.add(plain(item));
        }
        yield items;
      }
      case Value.Table written -> {
        Table table = new Table();
        written.values.forEach((key, item) -> table.entries.put(key, plain(item)));
        yield table;
      }
    };
  }

  List<String> keys() {
    return List.copyOf(entries.keySet());
  }

  boolean has(String key) {
    return entries.containsKey(key);
  }

  /** A string, or a list of them joined by spaces; empty if absent. */
  String text(String key) {
    return String.join(" ", texts(key));
  }

  String required(String key) {
    if (!has(key)) {
      throw new IllegalArgumentException("missing key " + key);
    }
    return text(key).strip().replace('\n', ' ');
  }

  boolean flag(String key) {
    return text(key).equals("true");
  }

  <E extends Enum<E>> E choice(String key, E absent) {
    return has(key) ? constant(absent.getDeclaringClass(), text(key)) : absent;
  }

  static <E extends Enum<E>> E constant(Class<E> type, String word) {
    List<String> words = new ArrayList<>();
    for (E constant : type.getEnumConstants()) {
      words.add(constant.name().toLowerCase(Locale.ROOT).replace('_', '-'));
      if (words.getLast().equals(word)) {
        return constant;
      }
    }
    throw new IllegalArgumentException(word + " is not one of " + String.join(", ", words));
  }

  List<String> texts(String key) {
    return take(key, String.class);
  }

  List<Table> tables(String key) {
    return take(key, Table.class);
  }

  /** It may be written as a table, or as dotted keys, which the reader keeps whole. */
  Table table(String key) {
    Table table = has(key) ? tables(key).getFirst() : new Table();
    String prefix = key + ".";
    for (String dotted : keys()) {
      if (dotted.startsWith(prefix)) {
        table.entries.put(dotted.substring(prefix.length()), entries.remove(dotted));
      }
    }
    return table;
  }

  void finish() {
    if (!entries.isEmpty()) {
      throw new IllegalArgumentException("unknown key " + keys().getFirst());
    }
  }

  private <T> List<T> take(String key, Class<T> type) {
    List<T> taken = peek(key, type);
    entries.remove(key);
    return taken;
  }

  /** Looks at a key without taking it. */
  <T> List<T> peek(String key, Class<T> type) {
    Object value = entries.get(key);
    if (value == null) {
      return List.of();
    }
    List<T> taken = new ArrayList<>();
    for (Object item : value instanceof List<?> list ? list : List.of(value)) {
      if (!type.isInstance(item)) {
        throw new IllegalArgumentException("wrong kind of value for " + key);
      }
      taken.add(type.cast(item));
    }
    return taken;
  }
}
