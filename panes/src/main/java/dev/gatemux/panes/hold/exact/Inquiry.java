package dev.gatemux.panes.hold.exact;

import dev.gatemux.gate.contexts.Contexts;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out from the shell what a line's words stand for.
 *
 * <p>Any word may be an alias or a function, since wrappers and {@code eval} move the command
 * position about. What comes back is searched in turn. The shell's whole state would cost tens of
 * milliseconds with completions loaded; this costs one exchange for a plain line.
 */
final class Inquiry {
  private static final int MOST_NAMES = 50_000;
  private static final int LONGEST_NAME = 128;

  /** Variables that change what a command does without being named in it. */
  static final List<String> IMPLICIT =
      Stream.concat(Stream.of("HOME", "PATH", "OLDPWD", "CDPATH"), Contexts.VARIABLES.stream())
          .toList();

  private final Set<String> variableNames;
  private final Set<String> asked = new HashSet<>();
  private final List<String> wanted = new ArrayList<>();
  private final Map<String, String> aliases = new HashMap<>();
  private final Map<String, String> functions = new HashMap<>();
  private final Map<String, String> values = new HashMap<>();

  /** {@code prompt} names every variable that was set there, and gives the implicit ones. */
  Inquiry(String line, Message prompt) {
    variableNames = new HashSet<>(Arrays.asList(prompt.text(Message.VARIABLE_NAMES).split("\n")));
    variableNames.remove("");
    values.putAll(prompt.named(Message.VARIABLE));
    search(line);
  }

  /** The next names to describe, each after {@code c} or {@code v}; empty when all is known. */
  String next() {
    String names = String.join(" ", wanted);
    wanted.clear();
    return names;
  }

  void told(Message message) {
    take(message.named(Message.ALIAS), aliases);
    take(message.named(Message.FUNCTION), functions);
    take(message.named(Message.VARIABLE), values);
  }

  @Nullable String doubt() {
    return asked.size() < MOST_NAMES
        ? null
        : "it has too many different words to look them all up in the shell";
  }

  Surroundings surroundings(String folder) {
    Set<String> hidden = new HashSet<>(variableNames);
    hidden.removeAll(values.keySet());
    return Surroundings.local(folder, new Variables(values, hidden, !variableNames.isEmpty()))
        .withDefinitions(aliases, functions);
  }

  /** Even a variable's value can be run, so it is searched like the rest. */
  private void take(Map<String, String> told, Map<String, String> into) {
    into.putAll(told);
    told.values().forEach(this::search);
  }

  private void search(String text) {
    searchVariables(text);
    searchWords(text);
    // Quotes inside a word hide it from an alias, but not from a function.
    searchWords(text.replace("\"", "").replace("'", "").replace("\\", ""));
  }

  private void searchWords(String text) {
    int start = 0;
    for (int at = 0; at <= text.length(); at++) {
      if (at == text.length() || !inCommandName(text.charAt(at))) {
        if (at > start && text.charAt(start) != '/' && !isOption(text, start, at)) {
          want('c', text.substring(start, at));
        }
        start = at + 1;
      }
    }
  }

  private void searchVariables(String text) {
    for (int at = text.indexOf('$'); at >= 0; at = text.indexOf('$', at + 1)) {
      int start = at + 1;
      while (start < text.length() && "{!#=~^+".indexOf(text.charAt(start)) >= 0) {
        start++;
      }
      int end = start;
      while (end < text.length() && inVariableName(text.charAt(end))) {
        end++;
      }
      String name = text.substring(start, end);
      // The hook's own $_ and arguments are not the line's.
      if (!name.isEmpty() && !Character.isDigit(name.charAt(0)) && !name.equals("_")) {
        want('v', name);
      }
    }
  }

  private void want(char kind, String name) {
    if (name.length() <= LONGEST_NAME && asked.size() < MOST_NAMES && asked.add(kind + name)) {
      wanted.add(kind + name);
    }
  }

  private static boolean isOption(String text, int start, int end) {
    return text.charAt(start) == '-' && end - start > 1;
  }

  private static boolean inCommandName(char c) {
    return c > ' ' && "\"'`\\$&|;()<>{}[]*=\u007f".indexOf(c) < 0;
  }

  private static boolean inVariableName(char c) {
    return c == '_' || (c < 128 && Character.isLetterOrDigit(c));
  }
}
