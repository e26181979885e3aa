package dev.gatemux.tui.verbs.format;

import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Expands a format. As in tmux, anything unknown or malformed expands to nothing. A value is never
 * expanded again unless the format asks for that, and {@code #(command)} never runs anything.
 */
public final class Format {
  private static final int MAX_DEPTH = 50;

  /** Bounds formats that expand themselves several times over. */
  private static final int MAX_STEPS = 100_000;

  /** Bounds the characters read and made, since modifiers and loops multiply them. */
  static final int MAX_CHARACTERS = 4 << 20;

  private final Clock clock;
  private int depth;
  private int steps;
  private long characters;

  private Format(Clock clock) {
    this.clock = clock;
  }

  public static String expand(String format, Facts facts, Clock clock) {
    return format.indexOf('#') < 0 ? format : new Format(clock).text(format, facts);
  }

  /** Expands {@code %H} and its kin first, as {@code display-message} does. */
  public static String expandWithTime(String format, Facts facts, Clock clock) {
    return expand(Strftime.format(format, clock.instant(), clock), facts, clock);
  }

  public static boolean isTrue(@Nullable String value) {
    return value != null && !value.isEmpty() && !value.equals("0");
  }

  private String text(String format, Facts facts) {
    if (depth == MAX_DEPTH || ++steps > MAX_STEPS || !affords(format)) {
      return "";
    }
    depth++;
    var out = new StringBuilder();
    for (int at = 0; at < format.length(); at++) {
      char c = format.charAt(at);
      if (c != '#' || at + 1 == format.length()) {
        out.append(c);
        continue;
      }
      char kind = format.charAt(++at);
      if (kind == '{' || kind == '(') {
        int end = kind == '{' ? find(format, at + 1, "}") : format.indexOf(')', at);
        if (end < 0) {
          break;
        }
        out.append(kind == '{' ? field(format.substring(at + 1, end), facts) : "");
        at = end;
      } else {
        out.append(shortForm(kind, facts));
      }
    }
    depth--;
    return out.toString();
  }

  private boolean affords(String text) {
    characters += text.length();
    return characters <= MAX_CHARACTERS;
  }

  private static String shortForm(char letter, Facts facts) {
    String name =
        switch (letter) {
          case 'D' -> "pane_id";
          case 'F' -> "window_flags";
          case 'H' -> "host";
          case 'I' -> "window_index";
          case 'P' -> "pane_index";
          case 'S' -> "session_name";
          case 'T' -> "pane_title";
          case 'W' -> "window_name";
          case 'h' -> "host_short";
          default -> null;
        };
    if (name != null) {
      return Objects.requireNonNullElse(facts.value(name), "");
    }
    return ("#,}".indexOf(letter) >= 0 ? "" : "#") + letter;
  }

  private String field(String field, Facts facts) {
    var modifiers = new ArrayList<Modifier>();
    String body = field.substring(Modifier.read(field, modifiers));
    modifiers.replaceAll(each -> each.withArguments(argument -> text(argument, facts)));
    String value = null;
    for (Modifier modifier : modifiers) {
      value = value != null ? value : produce(modifier, body, facts);
    }
    if (value == null) {
      value = body.startsWith("?") ? choose(parts(body.substring(1)), facts) : lookUp(body, facts);
    }
    modifiers.sort(Modifier.BY_STAGE);
    for (Modifier modifier : modifiers) {
      if (!affords(value)) {
        return "";
      }
      value =
          switch (modifier.name()) {
            case "E" -> text(value, facts);
            case "T" -> text(Strftime.format(value, clock.instant(), clock), facts);
            case "t" -> time(value, modifier);
            default -> modifier.transform(value);
          };
    }
    return affords(value) ? value : "";
  }

  private String lookUp(String name, Facts facts) {
    return name.contains("#{")
        ? text(name, facts)
        : Objects.requireNonNullElse(facts.value(name), "");
  }

  /** The value, if this modifier is one that makes a value rather than changes one. */
  private @Nullable String produce(Modifier modifier, String body, Facts facts) {
    return switch (modifier.name()) {
      case "l" -> body.replace("##", "#").replace("#,", ",").replace("#}", "}");
      case "a" -> character(text(body, facts));
      case "!" -> bit(!isTrue(text(body, facts)));
      case "!!" -> bit(isTrue(text(body, facts)));
      case "||" -> bit(operands(body, facts).stream().anyMatch(Format::isTrue));
      case "&&" -> bit(operands(body, facts).stream().allMatch(Format::isTrue));
      case "S", "W", "P" -> loop(modifier.name().charAt(0), parts(body), facts);
      case "N" -> exists(modifier.argument(0).contains("s"), text(body, facts), facts);
      case "C" -> search(modifier.argument(0), text(body, facts), facts.screen());
      case "==", "!=", "<", ">", "<=", ">=", "m", "e" -> {
        int comma = find(body, 0, ",");
        yield comma < 0
            ? ""
            : modifier.combine(
                text(body.substring(0, comma), facts), text(body.substring(comma + 1), facts));
      }
      default -> null;
    };
  }

  private List<String> operands(String body, Facts facts) {
    return parts(body).stream().map(part -> text(part, facts)).toList();
  }

  private String choose(List<String> parts, Facts facts) {
    for (int i = 0; i + 1 < parts.size(); i += 2) {
      if (isTrue(lookUp(parts.get(i), facts))) {
        return text(parts.get(i + 1), facts);
      }
    }
    return parts.size() > 1 && parts.size() % 2 == 1 ? text(parts.getLast(), facts) : "";
  }

  private String loop(char kind, List<String> formats, Facts facts) {
    var out = new StringBuilder();
    for (Facts item : facts.each(kind)) {
      boolean active =
          kind != 'S' && isTrue(item.value(kind == 'W' ? "window_active" : "pane_active"));
      out.append(text(active ? formats.getLast() : formats.getFirst(), item));
    }
    return out.toString();
  }

  private static String exists(boolean session, String name, Facts facts) {
    String variable = session ? "session_name" : "window_name";
    return bit(
        facts.each(session ? 'S' : 'W').stream().anyMatch(it -> name.equals(it.value(variable))));
  }

  private static String search(String flags, String pattern, List<String> rows) {
    for (int row = 0; row < rows.size(); row++) {
      if (Match.test(flags.contains("r") ? pattern : "*" + pattern + "*", rows.get(row), flags)) {
        return Integer.toString(row + 1);
      }
    }
    return "0";
  }

  private String time(String seconds, Modifier modifier) {
    int epoch = Modifier.integer(seconds);
    String pattern = modifier.argument(0).contains("f") ? modifier.argument(1) : "%c";
    return epoch <= 0 ? "" : Strftime.format(pattern, Instant.ofEpochSecond(epoch), clock);
  }

  private static String character(String code) {
    int value = Modifier.integer(code);
    return value >= ' ' && value <= '~' ? Character.toString(value) : "";
  }

  static String bit(boolean value) {
    return value ? "1" : "0";
  }

  private static List<String> parts(String body) {
    var parts = new ArrayList<String>();
    int start = 0;
    for (int comma = find(body, 0, ","); comma >= 0; comma = find(body, start, ",")) {
      parts.add(body.substring(start, comma));
      start = comma + 1;
    }
    parts.add(body.substring(start));
    return parts;
  }

  /** The first of these characters that is neither escaped nor inside a nested field, or -1. */
  static int find(String text, int from, String wanted) {
    int nested = 0;
    for (int at = from; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '#' && at + 1 < text.length() && ",#{}:".indexOf(text.charAt(at + 1)) >= 0) {
        nested += text.charAt(++at) == '{' ? 1 : 0;
      } else if (nested == 0 && wanted.indexOf(c) >= 0) {
        return at;
      } else if (c == '}') {
        nested--;
      }
    }
    return -1;
  }
}
