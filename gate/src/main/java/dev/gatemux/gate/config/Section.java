package dev.gatemux.gate.config;

import static java.util.Objects.requireNonNullElse;

import dev.gatemux.gate.policy.Words;
import dev.gatemux.gate.toml.Toml;
import dev.gatemux.gate.toml.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A table of a file, read as typed values. Every complaint names the file, the line and the key.
 */
final class Section {
  private final Value.Table table;
  private final Path file;

  /** Refuses a table with any key but those given. */
  Section(Value.Table table, Path file, List<String> keys) {
    this.table = table;
    this.file = file;
    for (Map.Entry<String, Value> entry : table.values.entrySet()) {
      if (!keys.contains(entry.getKey())) {
        throw error(entry.getValue(), entry.getKey(), unknown(entry.getKey(), keys));
      }
    }
  }

  private String unknown(String key, List<String> keys) {
    if (key.startsWith("allow")) {
      return "unknown key; rules can only tighten, so there is no way to allow a command";
    }
    if (keys.contains(key.replace('_', '-'))) {
      return "unknown key; did you mean " + key.replace('_', '-') + "?";
    }
    String above = table.start > 0 ? " (settings of the whole file go above its first [[…]])" : "";
    return "unknown key; expected " + Words.choices(keys) + above;
  }

  Path file() {
    return file;
  }

  /** The reader's {@link IllegalArgumentException} is the complaint. */
  <T> Optional<T> text(String key, Function<String, T> reader) {
    Value value = table.values.get(key);
    return value == null ? Optional.empty() : Optional.of(read(value, key, reader));
  }

  <T> T required(String key, Function<String, T> reader) {
    return text(key, reader).orElseThrow(() -> error(table, key, "this key is missing"));
  }

  boolean has(String key) {
    return table.values.containsKey(key);
  }

  /** A complaint at the key's line, or at the table's if it lacks the key. */
  ConfigException error(String key, String problem) {
    return error(table.values.getOrDefault(key, table), key, problem);
  }

  boolean flag(String key) {
    return switch (table.values.get(key)) {
      case null -> false;
      case Value.Bare bare when bare.word().equalsIgnoreCase("true") -> true;
      case Value.Bare bare when bare.word().equalsIgnoreCase("false") -> false;
      case Value other -> throw error(other, key, "expected true or false, without quotes");
    };
  }

  int number(String key, int standard, int least, int most) {
    Value value = table.values.get(key);
    if (value == null) {
      return standard;
    }
    String range = least == most ? "" + least : "a whole number from " + least + " to " + most;
    try {
      if (value instanceof Value.Bare bare) {
        int number = Integer.decode(bare.word().replace("_", ""));
        if (least <= number && number <= most) {
          return number;
        }
      }
    } catch (NumberFormatException e) {
      throw error(value, key, "expected " + range);
    }
    throw error(
        value, key, "expected " + range + (value instanceof Value.Bare ? "" : ", unquoted"));
  }

  <T> List<T> texts(String key, Function<String, T> reader) {
    return each(key, "a list, such as [\"…\"]", item -> read(item, key, reader));
  }

  <T> List<T> sections(String key, List<String> keys, Function<Section, T> reader) {
    String expected = "[[" + key + "]], with two brackets";
    return each(
        key,
        expected,
        item -> {
          if (item instanceof Value.Table inner) {
            return reader.apply(new Section(inner, file, keys));
          }
          throw error(item, key, "expected " + expected);
        });
  }

  /** A list whose items are each a text or a table. */
  <T> List<T> textsOrSections(
      String key, Function<String, T> ofText, List<String> keys, Function<Section, T> ofSection) {
    return each(
        key,
        "a list, such as [\"…\"]",
        item ->
            item instanceof Value.Table inner
                ? ofSection.apply(new Section(inner, file, keys))
                : read(item, key, ofText));
  }

  private <T> List<T> each(String key, String expected, Function<Value, T> reader) {
    return switch (table.values.get(key)) {
      case null -> List.of();
      case Value.Items list -> list.items().stream().map(reader).toList();
      case Value other -> throw error(other, key, "expected " + expected);
    };
  }

  private <T> T read(Value value, String key, Function<String, T> reader) {
    if (!(value instanceof Value.Text text)) {
      String example = value instanceof Value.Bare bare ? ": " + Toml.quote(bare.word()) : "";
      throw error(value, key, "expected text in straight quotes" + example);
    }
    try {
      return reader.apply(text.text().strip());
    } catch (IllegalArgumentException e) {
      throw error(value, key, requireNonNullElse(e.getMessage(), "not a valid value"));
    }
  }

  private ConfigException error(Value value, String key, String problem) {
    return new ConfigException(file, value.line(), key, problem);
  }
}
