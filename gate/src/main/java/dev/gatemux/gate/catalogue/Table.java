package dev.gatemux.gate.catalogue;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A TOML table whose keys are taken one by one, so that any left over are known to be wrong. */
final class Table {
  private final Map<String, Object> entries = new LinkedHashMap<>();

  static Table read(InputStream in) throws IOException {
    try (JsonParser parser = new TomlFactory().createParser(in)) {
      parser.nextToken();
      return (Table) value(parser);
    }
  }

  private static Object value(JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      Table table = new Table();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        parser.nextToken();
        table.entries.put(key, value(parser));
      }
      return table;
    }
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      List<Object> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser));
      }
      return items;
    }
    return parser.getText();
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

  Table table(String key) {
    return has(key) ? tables(key).getFirst() : new Table();
  }

  void finish() {
    if (!entries.isEmpty()) {
      throw new IllegalArgumentException("unknown key " + keys().getFirst());
    }
  }

  private <T> List<T> take(String key, Class<T> type) {
    Object value = entries.remove(key);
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
