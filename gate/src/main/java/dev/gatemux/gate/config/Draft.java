package dev.gatemux.gate.config;

import static java.util.Objects.requireNonNull;

import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.toml.Toml;
import dev.gatemux.gate.toml.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The text of a valid settings file, on its way to being saved. Each change touches only the bytes
 * of what it adds or removes, and no comment is ever dropped. Values are given as TOML.
 */
record Draft(String text, Path file) {
  /** Sets a key of the whole file. */
  Draft with(String key, String value) {
    Value.Table root = SettingsFiles.toml(text, file);
    Value old = root.values.get(key);
    if (old != null) {
      return splice(span(old).start(), span(old).end(), value);
    }
    // A key of the whole file has to stand above the first table.
    String line = key + " = " + value;
    if (root.end == 0) {
      return insert(text.startsWith("\uFEFF") ? 1 : 0, line + lineEnd());
    }
    return insert(root.end, lineEnd() + line);
  }

  /** Adds a text to a list. */
  Draft withText(String key, String item) {
    return withItem(key, Toml.quote(item));
  }

  /** Adds a value to a list that is written in brackets, or is not there yet. */
  Draft withItem(String key, String value) {
    Value.Items list = list(key);
    if (list == null) {
      return with(key, "[" + value + "]");
    }
    if (list.items().isEmpty()) {
      return insert(list.open() + 1, value);
    }
    Span last = span(list.items().getLast());
    String indent = text.substring(startOfLine(last.start()), last.start());
    int end = endOfLine(last.end());
    String rest = text.substring(last.end(), end).strip();
    boolean comma = rest.startsWith(",");
    rest = rest.substring(comma ? 1 : 0).strip();
    if (!indent.isBlank() || !(rest.isEmpty() || rest.startsWith("#"))) {
      return insert(last.end(), ", " + value);
    }
    // A list with an item on each line stays so, and a comment stays beside its item.
    return insert(end, lineEnd() + indent + value + (comma ? "," : ""))
        .insert(last.end(), comma ? "" : ",");
  }

  /** Whether the list is made of {@code [[key]]} tables. */
  boolean hasHeaders(String key) {
    Value.Items list = list(key);
    return list != null && list.open() < 0;
  }

  /** Adds a table to a list, in the form that the list has; a new list gets headers. */
  Draft withTable(String key, Map<String, String> pairs) {
    if (list(key) != null && !hasHeaders(key)) {
      return withItem(key, inline(pairs));
    }
    String eol = lineEnd();
    String gap =
        text.isEmpty() || text.endsWith(eol + eol) ? "" : text.endsWith(eol) ? eol : eol + eol;
    return insert(text.length(), gap + block(key, pairs) + eol);
  }

  /** Puts a table in the place of a list's item. */
  Draft replacing(String key, int index, Map<String, String> pairs) {
    Value old = requireNonNull(list(key)).items().get(index);
    String table =
        hasHeaders(key) ? comments((Value.Table) old) + block(key, pairs) : inline(pairs);
    return splice(span(old).start(), span(old).end(), table);
  }

  /** Removes the items of a list that are unwanted; {@code read} is that list as it was read. */
  <T> Draft without(String key, List<T> read, Predicate<T> unwanted) {
    Draft draft = this;
    for (int i = read.size() - 1; i >= 0; i--) {
      if (unwanted.test(read.get(i))) {
        Value item = requireNonNull(draft.list(key)).items().get(i);
        draft =
            hasHeaders(key) ? draft.withoutBlock((Value.Table) item) : draft.without(span(item));
      }
    }
    return draft;
  }

  private Draft withoutBlock(Value.Table table) {
    String eol = lineEnd();
    String comments = comments(table);
    // The blank line that set the table off goes with it.
    boolean gap = comments.isEmpty() && text.startsWith(eol + eol, table.start - 2 * eol.length());
    return splice(
        table.start - (gap ? eol.length() : 0),
        table.end + (text.startsWith(eol, table.end) ? eol.length() : 0),
        comments);
  }

  /** One comma goes with the item, and so does its line if nothing else is on it. */
  private Draft without(Span item) {
    int start = item.start();
    int end = item.end();
    int next = nextToken(end);
    if (text.charAt(next) == ',' && next > endOfLine(end)) {
      return splice(next, next + 1, "").splice(start, end, "");
    }
    if (text.charAt(next) == ',') {
      end = next + (text.charAt(next + 1) == ' ' ? 2 : 1);
    } else if (text.startsWith(", ", start - 2)) {
      start -= 2;
    }
    boolean alone =
        text.substring(startOfLine(start), start).isBlank()
            && text.substring(end, endOfLine(end)).isBlank();
    int nextLine = endOfLine(end) + (text.startsWith("\r\n", endOfLine(end)) ? 2 : 1);
    return alone ? splice(startOfLine(start), nextLine, "") : splice(start, end, "");
  }

  private int nextToken(int from) {
    int at = from;
    while (" \t\u00A0\r\n#".indexOf(text.charAt(at)) >= 0) {
      at = text.charAt(at) == '#' ? endOfLine(at) : at + 1;
    }
    return at;
  }

  /** The comments among a table's lines, which outlive it, each on a line of its own. */
  private String comments(Value.Table table) {
    StringBuilder kept = new StringBuilder();
    table.comments.stream()
        .filter(comment -> comment.start() < table.end)
        .forEach(comment -> kept.append(comment.in(text)).append(lineEnd()));
    return kept.toString();
  }

  private String block(String key, Map<String, String> pairs) {
    return joined(pairs, new StringJoiner(lineEnd(), "[[" + key + "]]" + lineEnd(), ""));
  }

  static String inline(Map<String, String> pairs) {
    return joined(pairs, new StringJoiner(", ", "{ ", " }"));
  }

  private static String joined(Map<String, String> pairs, StringJoiner joiner) {
    pairs.forEach((key, value) -> joiner.add(key + " = " + value));
    return joiner.toString();
  }

  private Value.@Nullable Items list(String key) {
    return (Value.Items) SettingsFiles.toml(text, file).values.get(key);
  }

  private static Span span(Value value) {
    return switch (value) {
      case Value.Text quoted -> quoted.span();
      case Value.Bare bare -> bare.span();
      case Value.Table table -> new Span(table.start, table.end);
      case Value.Items _ -> throw new IllegalArgumentException("expected one value, not a list");
    };
  }

  private Draft insert(int at, String more) {
    return splice(at, at, more);
  }

  private Draft splice(int start, int end, String replacement) {
    return new Draft(text.substring(0, start) + replacement + text.substring(end), file);
  }

  private int startOfLine(int at) {
    return Math.max(text.lastIndexOf('\n', at - 1), text.lastIndexOf('\r', at - 1)) + 1;
  }

  private int endOfLine(int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
      at++;
    }
    return at;
  }

  private String lineEnd() {
    return text.contains("\r\n") ? "\r\n" : "\n";
  }
}
