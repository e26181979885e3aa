package dev.gatemux.tui.verbs.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A command's flags and operands, read by the usage line that the verb shows to people. */
public final class Arguments {
  private final SortedMap<Character, List<String>> flags = new TreeMap<>();
  private List<String> operands = List.of();

  private Arguments() {}

  /**
   * Reads the words after a verb's name.
   *
   * @param usage such as {@code [-ad] [-t target-pane] name [value ...]}
   */
  public static Arguments read(String verb, String usage, List<String> words) {
    var arguments = new Arguments();
    var grammar = Grammar.of(usage);
    int next = 0;
    while (next < words.size() && words.get(next).startsWith("-") && words.get(next).length() > 1) {
      String word = words.get(next++);
      if (word.equals("--")) {
        break;
      }
      for (int i = 1; i < word.length(); i++) {
        char flag = word.charAt(i);
        List<String> values = arguments.flags.computeIfAbsent(flag, _ -> new ArrayList<>());
        if (grammar.valued.indexOf(flag) >= 0) {
          if (i + 1 == word.length() && next == words.size()) {
            throw fault(verb, "-" + flag + " expects an argument");
          }
          values.add(i + 1 < word.length() ? word.substring(i + 1) : words.get(next++));
          break;
        } else if (flag == '?' || flag == '-') {
          throw new VerbException("usage: " + verb + " " + usage);
        } else if (grammar.plain.indexOf(flag) < 0) {
          throw fault(verb, "unknown flag -" + flag);
        }
      }
    }
    arguments.operands = List.copyOf(words.subList(next, words.size()));
    if (arguments.operands.size() < grammar.least) {
      throw fault(verb, "too few arguments (need at least " + grammar.least + ")");
    }
    if (arguments.operands.size() > grammar.most) {
      throw fault(verb, "too many arguments (need at most " + grammar.most + ")");
    }
    return arguments;
  }

  public boolean has(char flag) {
    return flags.containsKey(flag);
  }

  /** The last value given for a flag. */
  public @Nullable String value(char flag) {
    return values(flag).isEmpty() ? null : values(flag).getLast();
  }

  public String value(char flag, String otherwise) {
    return values(flag).isEmpty() ? otherwise : values(flag).getLast();
  }

  public List<String> values(char flag) {
    return flags.getOrDefault(flag, List.of());
  }

  public List<String> operands() {
    return operands;
  }

  public String operand(int index, String otherwise) {
    return index < operands.size() ? operands.get(index) : otherwise;
  }

  /** The same arguments in a standard order: plain flags, flags with values, operands. */
  public List<String> words() {
    var plain = new StringBuilder("-");
    var words = new ArrayList<String>();
    flags.forEach(
        (flag, values) -> {
          plain.append(values.isEmpty() ? flag.toString() : "");
          values.forEach(value -> words.addAll(List.of("-" + flag, value)));
        });
    if (plain.length() > 1) {
      words.addFirst(plain.toString());
    }
    if (operand(0, "").startsWith("-") && operand(0, "").length() > 1) {
      words.add("--");
    }
    words.addAll(operands);
    return words;
  }

  /** A whole number within bounds, or tmux's complaint about {@code what}. */
  public static int number(String what, String text, int least, int most) {
    try {
      long number = Long.parseLong(text);
      if (number < least || number > most) {
        throw new VerbException(what + (number < least ? " too small" : " too large"));
      }
      return (int) number;
    } catch (NumberFormatException e) {
      throw new VerbException(what + " invalid");
    }
  }

  /** A number of cells, or a percentage of {@code total}. */
  public static int extent(String what, String text, int total) {
    return text.endsWith("%")
        ? total * number(what, text.substring(0, text.length() - 1), 0, 100) / 100
        : number(what, text, 0, Integer.MAX_VALUE);
  }

  private static VerbException fault(String verb, String what) {
    return new VerbException("command " + verb + ": " + what);
  }

  private record Grammar(String plain, String valued, int least, int most) {
    static Grammar of(String usage) {
      var plain = new StringBuilder();
      var valued = new StringBuilder();
      int least = 0;
      int most = 0;
      var words = List.of(usage.split(" ")).iterator();
      while (!usage.isEmpty() && words.hasNext()) {
        String word = words.next();
        if (word.startsWith("[-") && word.endsWith("]")) {
          plain.append(word, 2, word.length() - 1);
        } else if (word.startsWith("[-")) {
          valued.append(word.charAt(2));
          words.next();
        } else if (word.startsWith("...")) {
          most = Integer.MAX_VALUE;
        } else {
          least += word.startsWith("[") ? 0 : 1;
          most++;
        }
      }
      return new Grammar(plain.toString(), valued.toString(), least, most);
    }
  }
}
