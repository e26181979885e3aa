package dev.gatemux.gate.shell;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Writes a tree in one compact form, so that many spellings can be compared with one expectation.
 */
final class Outline {
  private Outline() {}

  static String of(String text, Dialect dialect) {
    return switch (ShellParser.parse(text, dialect)) {
      case ParseResult.Parsed parsed -> of(parsed.script());
      case ParseResult other -> other.toString();
    };
  }

  /** Quoted text stands in ‹ ›, and every node but a word in its kind's name and parentheses. */
  static String of(Object node) {
    return switch (node) {
      case null -> "";
      case Script script -> script.commands().stream().map(Outline::of).collect(joining("; "));
      case List<?> list -> list.stream().map(Outline::of).collect(joining(" "));
      case Word word -> word.parts().stream().map(Outline::of).collect(joining());
      case Part.Literal text -> text.quoted() ? "‹" + text.text() + "›" : text.text();
      case Command.Simple simple -> fields(simple, " ");
      case Redirect it -> "%s(%d %s)".formatted(it.kind(), it.descriptor(), of(it.target()));
      case Record record ->
          record.getClass().getSimpleName().toLowerCase(Locale.ROOT)
              + "("
              + fields(record, ", ")
              + ")";
      default -> node.toString();
    };
  }

  /** The nodes directly below this one. */
  static List<Node> children(Object node) {
    List<Node> found = new ArrayList<>();
    Stream<?> values =
        node instanceof List<?> list
            ? list.stream()
            : Stream.of(node.getClass().getRecordComponents()).map(field -> value(node, field));
    values.forEach(
        value -> {
          if (value instanceof Node child) {
            found.add(child);
          } else if (value instanceof List || value instanceof Record) {
            found.addAll(children(value));
          }
        });
    return found;
  }

  private static String fields(Record record, String separator) {
    return Stream.of(record.getClass().getRecordComponents())
        .filter(field -> field.getType() != int.class)
        .map(
            field ->
                value(record, field) instanceof Boolean set
                    ? (set ? field.getName() : "")
                    : of(value(record, field)))
        .filter(text -> !text.isEmpty())
        .collect(joining(separator));
  }

  private static Object value(Object record, RecordComponent field) {
    try {
      return field.getAccessor().invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(field.getName(), e);
    }
  }
}
