package dev.gatemux.tui.verbs.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.panes.vt.Glyphs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** One of the things before the colon in {@code #{=10;b:pane_current_path}}. */
record Modifier(String name, List<String> arguments) {
  /** Modifiers take effect in this order, whatever the order in which they are written. */
  static final Comparator<Modifier> BY_STAGE =
      Comparator.comparingInt(modifier -> "tbdqETs=pnw".indexOf(modifier.name));

  private static final List<String> PAIRS = List.of("||", "&&", "!=", "==", "<=", ">=", "!!");
  private static final String SINGLES = "labdnwETSWP<>!mCNst=peq";
  private static final String WITH_ARGUMENTS = "mCNst=peq";
  private static final String SHELL_SPECIALS = "|&;<>()$`\\\"'*?[# =%";
  private static final int MAX_PADDING = 10_000;

  /** Reads a field's modifiers, if it has any, and returns where its body starts. */
  static int read(String field, List<Modifier> into) {
    int at = 0;
    while (true) {
      int end = Format.find(field, at, ";:");
      Modifier modifier = end > at ? of(field.substring(at, end)) : new Modifier("", List.of());
      if (modifier.name.isEmpty()) {
        into.clear();
        return 0;
      }
      into.add(modifier);
      at = end + 1;
      if (field.charAt(end) == ':') {
        return at;
      }
    }
  }

  private static Modifier of(String text) {
    if (PAIRS.contains(text) || (text.length() == 1 && SINGLES.contains(text))) {
      return new Modifier(text, List.of());
    }
    if (WITH_ARGUMENTS.indexOf(text.charAt(0)) < 0) {
      return new Modifier("", List.of());
    }
    String name = text.substring(0, 1);
    char separator = text.charAt(1);
    if (Character.isLetterOrDigit(separator) || separator == '-' || separator == '#') {
      return new Modifier(name, List.of(text.substring(1)));
    }
    var arguments = new ArrayList<String>();
    for (int start = 2; start < text.length(); ) {
      int end = Format.find(text, start, String.valueOf(separator));
      arguments.add(text.substring(start, end < 0 ? text.length() : end));
      start += arguments.getLast().length() + 1;
    }
    return new Modifier(name, arguments);
  }

  Modifier withArguments(UnaryOperator<String> expand) {
    return new Modifier(name, arguments.stream().map(expand).toList());
  }

  String argument(int index) {
    return index < arguments.size() ? arguments.get(index) : "";
  }

  String transform(String value) {
    return switch (name) {
      case "b" -> baseName(value);
      case "d" -> folderName(value);
      case "q" -> argument(0).isEmpty() ? quoteForShell(value) : value.replace("#", "##");
      case "s" -> Match.replace(argument(0), argument(1), value, argument(2));
      case "=" -> trim(value, integer(argument(0)), argument(1));
      case "p" -> pad(value, Math.clamp(integer(argument(0)), -MAX_PADDING, MAX_PADDING));
      case "n" -> Integer.toString(value.getBytes(UTF_8).length);
      case "w" -> Integer.toString(width(value));
      default -> value;
    };
  }

  String combine(String left, String right) {
    return switch (name) {
      case "m" -> Format.bit(Match.test(left, right, argument(0)));
      case "e" -> calculate(left, right);
      default -> compare(name, left.compareTo(right));
    };
  }

  private static String compare(String operator, int order) {
    return switch (operator) {
      case "==" -> Format.bit(order == 0);
      case "!=" -> Format.bit(order != 0);
      case "<" -> Format.bit(order < 0);
      case ">" -> Format.bit(order > 0);
      case "<=" -> Format.bit(order <= 0);
      case ">=" -> Format.bit(order >= 0);
      default -> "";
    };
  }

  private String calculate(String left, String right) {
    boolean fractions = argument(1).contains("f");
    int digits = arguments.size() > 2 ? Math.clamp(integer(argument(2)), 0, 20) : fractions ? 2 : 0;
    try {
      double a = operand(left, fractions);
      double b = operand(right, fractions);
      double result =
          switch (argument(0)) {
            case "+" -> a + b;
            case "-" -> a - b;
            case "*" -> a * b;
            case "/" -> a / b;
            case "m", "%" -> a % b;
            default -> Double.parseDouble(compare(argument(0), Double.compare(a, b)));
          };
      if (!Double.isFinite(result)) {
        return "";
      }
      double shown = fractions ? result : (double) (long) result;
      return String.format(Locale.ROOT, "%." + digits + "f", shown);
    } catch (NumberFormatException e) {
      return "";
    }
  }

  private static double operand(String text, boolean fractions) {
    double value = text.isEmpty() ? 0 : Double.parseDouble(text);
    return fractions ? value : (double) (long) value;
  }

  /** The number in the text, or 0. */
  static int integer(String text) {
    try {
      return Integer.parseInt(text);
    } catch (NumberFormatException e) {
      return 0;
    }
  }

  private static String baseName(String path) {
    String trimmed = withoutEndSlashes(path);
    return trimmed.length() <= 1 ? trimmed : trimmed.substring(trimmed.lastIndexOf('/') + 1);
  }

  private static String folderName(String path) {
    String trimmed = withoutEndSlashes(path);
    int slash = trimmed.lastIndexOf('/');
    if (slash < 0) {
      return path.isEmpty() ? "" : ".";
    }
    return withoutEndSlashes(trimmed.substring(0, slash + 1));
  }

  private static String withoutEndSlashes(String path) {
    int end = path.length();
    while (end > 1 && path.charAt(end - 1) == '/') {
      end--;
    }
    return path.substring(0, end);
  }

  private static String quoteForShell(String value) {
    var out = new StringBuilder();
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      out.append(c == '\n' ? "'\n'" : (SHELL_SPECIALS.indexOf(c) >= 0 ? "\\" : "") + c);
    }
    return out.toString();
  }

  /** Keeps the first cells of the value, or the last for a negative limit. */
  private static String trim(String value, int limit, String marker) {
    if (limit == 0 || width(value) <= Math.abs(limit)) {
      return value;
    }
    int[] points = value.codePoints().toArray();
    int kept = 0;
    for (int room = Math.abs(limit); ; kept++) {
      room -= cells(points[limit > 0 ? kept : points.length - 1 - kept]);
      if (room < 0) {
        return limit > 0
            ? new String(points, 0, kept) + marker
            : marker + new String(points, points.length - kept, kept);
      }
    }
  }

  private static String pad(String value, int cells) {
    String spaces = " ".repeat(Math.max(0, Math.abs(cells) - width(value)));
    return cells > 0 ? value + spaces : spaces + value;
  }

  private static int width(String value) {
    return value.codePoints().map(Modifier::cells).sum();
  }

  private static int cells(int codePoint) {
    return Glyphs.width(Character.toString(codePoint));
  }
}
