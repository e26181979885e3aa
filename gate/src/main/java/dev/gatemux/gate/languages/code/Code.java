package dev.gatemux.gate.languages.code;

import static java.util.stream.Collectors.joining;

import dev.gatemux.gate.languages.code.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A script's tokens, and what can be told about its expressions without running it: strings, the
 * names that they were given, the usual ways to build a path, and what was imported as what.
 */
final class Code {
  /** No argument list is followed further than this, which keeps the time linear. */
  private static final int MAX_STEPS = 256;

  private static final int MAX_DEPTH = 6;
  private static final int MAX_VALUE_LENGTH = 4096;

  /** Keyword arguments that name what a call acts on. */
  private static final Set<String> SUBJECTS =
      Set.of("args", "cmd", "command", "path", "file", "mode");

  private final List<Token> tokens;
  private final Syntax syntax;
  private final int[] partners;
  private final Map<String, String> values = new HashMap<>();
  private final Map<String, List<String>> lists = new HashMap<>();
  private final Map<String, Callee> imports = new HashMap<>();

  /**
   * @param receiver the module or object before the dot; empty for a plain function
   */
  record Callee(String receiver, String name) {}

  /** The tokens of one expression. */
  record Range(int from, int to) {}

  Code(String text, Syntax syntax) {
    this.syntax = syntax;
    this.tokens = Lexer.read(text, syntax);
    this.partners = new int[tokens.size()];
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      partners[i] = get(i).opens() ? tokens.size() : i;
      if (get(i).opens()) {
        open.push(i);
      } else if (get(i).closes() && !open.isEmpty()) {
        partners[i] = open.pop();
        partners[partners[i]] = i;
      }
    }
  }

  int size() {
    return tokens.size();
  }

  Token get(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index) : Token.NONE;
  }

  /** The index just past the token or, if it opens a bracket, past the whole group. */
  int after(int index) {
    return get(index).opens() ? partners[index] + 1 : index + 1;
  }

  /** Notes an assignment or import that stands at this name. */
  void learn(int index) {
    String name = get(index).text();
    if (get(index + 1).is("=") && get(index + 2).is("require") && endsStatement(get(index + 6))) {
      imports.put(name, new Callee("", module(index + 4)));
    } else if (get(index + 1).is("=")
        && !get(index - 1).is(".")
        && !get(index - 1).is(",")
        && !get(index - 1).is("(")) {
      List<Range> assigned = split(index + 2, size());
      if (!assigned.isEmpty()) {
        Range range = assigned.getFirst();
        lists.put(name, isList(range) ? words(List.of(range)) : List.of());
        String value = value(range);
        values.put(
            name,
            value.length() > MAX_VALUE_LENGTH
                ? value.substring(0, MAX_VALUE_LENGTH) + Token.UNSEEN
                : value);
      }
    } else if (syntax == Syntax.PYTHON && name.equals("import")) {
      String module = get(index - 2).is("from") ? get(index - 1).text() : "";
      for (Range item : split(index + 1, size())) {
        imports.put(get(item.to - 1).text(), new Callee(module, get(item.from).text()));
      }
    }
  }

  /** The name at this index, with imports resolved. */
  Callee callee(int index) {
    String name = get(index).text();
    if (!get(index - 1).is(".")) {
      Callee everything = imports.getOrDefault("*", new Callee("", "*"));
      return imports.getOrDefault(name, new Callee(everything.receiver, name));
    }
    String receiver = get(index - 2).text();
    if (get(index - 2).closes()) {
      int open = partners[index - 2];
      boolean loads = get(open - 1).is("require") || get(open - 1).is("__import__");
      return new Callee(loads ? module(open + 1) : get(open - 1).text(), name);
    }
    return new Callee(imports.getOrDefault(receiver, new Callee("", receiver)).name, name);
  }

  private String module(int index) {
    return get(index).text().replace("node:", "");
  }

  /** The value of what a method at this index is called on, as in {@code Path("x").unlink()}. */
  String receiverValue(int index) {
    int end = index - 1;
    int from = get(end - 1).closes() ? partners[end - 1] : end - 1;
    from -= get(from).opens() && get(from - 1).kind() == Kind.NAME ? 1 : 0;
    return value(new Range(from, end));
  }

  /** The arguments of a call whose name stands at this index. */
  List<Range> arguments(int index) {
    if (get(index + 1).is("(")) {
      return split(index + 2, partners[index + 1]);
    }
    return syntax.callsWithoutParentheses() ? split(index + 1, size()) : List.of();
  }

  /** The expressions between commas, up to the end of the statement. */
  List<Range> split(int from, int to) {
    List<Range> ranges = new ArrayList<>();
    int start = from;
    int at = from;
    for (int steps = 0; at < to && steps < MAX_STEPS && !endsStatement(get(at)); steps++) {
      if (get(at).is(",")) {
        ranges.add(new Range(start, at));
        start = at + 1;
      }
      at = after(at);
    }
    if (at > start) {
      ranges.add(new Range(start, Math.min(at, size())));
    }
    return ranges;
  }

  private boolean endsStatement(Token token) {
    return token.is(";")
        || token.closes()
        || (syntax.callsWithoutParentheses()
            && token.kind() != Kind.STRING
            && List.of("if", "unless", "or", "and", "for", "foreach", "while", "do", "||", "&&")
                .contains(token.text()));
  }

  /**
   * Whether this argument is an option, such as {@code shell=True} or <code>{force: true}</code>.
   */
  boolean isOption(Range range) {
    Token second = get(range.from + 1);
    return get(range.from).is("{")
        || (range.to - range.from > 2 && (second.is("=") || second.is(":") || second.is("=>")));
  }

  boolean isList(Range range) {
    return get(range.from + (get(range.from + 1).is("=") ? 2 : 0)).is("[")
        || !namedList(range).isEmpty();
  }

  boolean mentions(Range range, String word) {
    for (int i = range.from; i < Math.min(range.to, range.from + MAX_STEPS); i++) {
      if (get(i).text().equals(word)) {
        return true;
      }
    }
    return false;
  }

  /** The values of the arguments that are not options, with lists laid out flat. */
  List<String> words(List<Range> arguments) {
    List<String> words = new ArrayList<>();
    for (Range argument : arguments) {
      boolean named = isOption(argument) && SUBJECTS.contains(get(argument.from).text());
      int from = argument.from + (named ? 2 : get(argument.from).is("*") ? 1 : 0);
      if (get(from).is("[")) {
        split(from + 1, partners[from]).forEach(item -> words.add(value(item)));
      } else if (isList(argument)) {
        words.addAll(namedList(argument));
      } else if (named || !isOption(argument)) {
        words.add(value(new Range(from, argument.to)));
      }
    }
    return words;
  }

  private List<String> namedList(Range range) {
    boolean named = range.to - range.from == 1 && get(range.from).kind() == Kind.NAME;
    return named ? lists.getOrDefault(get(range.from).text(), List.of()) : List.of();
  }

  /** The text that the expression yields, with {@link Token#UNSEEN} for what cannot be told. */
  String value(Range range) {
    return value(range, 0);
  }

  private String value(Range range, int depth) {
    StringBuilder value = new StringBuilder();
    int at = range.from;
    for (int steps = 0; at < range.to && steps < MAX_STEPS >> depth; steps++) {
      Token token = get(at);
      int end = termEnd(at, range.to);
      if (token.is("%")) {
        return value.toString().replace("%s", Token.UNSEEN).replace("%d", Token.UNSEEN);
      } else if (token.is("/")) {
        value.append('/');
      } else if (!token.is("+")) {
        value.append(depth < MAX_DEPTH ? term(at, end, depth) : Token.UNSEEN);
      }
      at = end;
    }
    return value.toString();
  }

  /** A term is a name, string or group with the members, calls and indexes that follow it. */
  private int termEnd(int from, int limit) {
    int at = after(from);
    boolean operand = get(from).kind() != Kind.SYMBOL || get(from).opens();
    for (int steps = 0;
        operand && at < limit && steps < MAX_STEPS && (get(at).opens() || get(at).is("."));
        steps++) {
      at = get(at).is(".") ? at + 2 : after(at);
    }
    return Math.min(at, limit);
  }

  private String term(int from, int to, int depth) {
    Token first = get(from);
    int open = get(to - 1).closes() && partners[to - 1] >= from ? partners[to - 1] : to;
    String last = open > from ? get(open - 1).text() : "";
    if (first.kind() == Kind.STRING && !last.equals("join")) {
      return last.equals("format") ? first.text().replace("{}", Token.UNSEEN) : first.text();
    }
    if (first.kind() == Kind.STRING) {
      int items = get(open + 1).opens() ? open + 2 : open + 1;
      return split(items, to - 1).stream()
          .map(each -> value(each, depth + 1))
          .collect(joining(first.text()));
    }
    if (to - from == 1) {
      return values.getOrDefault(first.text(), first.is("$HOME") ? "~" : Token.UNSEEN);
    }
    if (List.of("home", "homedir", "HOME").contains(last) || get(open + 1).text().equals("HOME")) {
      return "~";
    }
    List<String> inner =
        split(open + 1, to - 1).stream().map(each -> value(each, depth + 1)).toList();
    return switch (inner.isEmpty() ? "none" : last) {
      case "",
          "Path",
          "Pathname",
          "new",
          "str",
          "join",
          "resolve",
          "expanduser",
          "expand_path",
          "abspath",
          "realpath",
          "glob",
          "split",
          "text" ->
          String.join("/", inner);
      case "sprintf" -> inner.getFirst().replace("%s", Token.UNSEEN).replace("%d", Token.UNSEEN);
      default -> Token.UNSEEN;
    };
  }
}
