package dev.gatemux.gate.catalogue;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Option;
import dev.gatemux.gate.options.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringTokenizer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A safer command, with holes for the words of the original. */
public final class Template {
  private sealed interface Part {}

  private record Text(String text) implements Part {}

  private record Program() implements Part {}

  private record Picked(Selector selector) implements Part {}

  /** {@code swapped} maps a verb to the one that takes its place. */
  private record Whole(
      boolean optionsOnly, Choice without, List<String> added, Map<String, String> swapped)
      implements Part {}

  /** Stands for a word that cannot be written again; no command line holds it. */
  private static final String UNSPELLABLE = "\0";

  private static final String WILDCARDS = "*?[]";

  private final String text;
  private final List<Part> parts = new ArrayList<>();

  Template(String text, Style style) {
    this.text = text;
    int done = 0;
    for (int open = text.indexOf('{'); open >= 0; open = text.indexOf('{', open + 1)) {
      int close = text.indexOf('}', open);
      // The shell's and other tools' own braces, such as @{u}, ${x} and {}, are not holes.
      if (close > open + 1 && (open == 0 || "@$".indexOf(text.charAt(open - 1)) < 0)) {
        parts.add(new Text(text.substring(done, open)));
        parts.add(hole(text.substring(open + 1, close), style));
        done = close + 1;
      }
    }
    parts.add(new Text(text.substring(done)));
  }

  private static Part hole(String inside, Style style) {
    List<String> words = Notation.words(inside);
    return switch (words.getFirst()) {
      case "program" -> new Program();
      case "command", "options" ->
          new Whole(
              words.getFirst().equals("options"),
              new Choice(marked(words, "!").stream().map(style::normal).toList()),
              marked(words, "+"),
              words.stream()
                  .filter(word -> word.contains(">"))
                  .map(word -> word.split(">", 2))
                  .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
      default -> new Picked(new Selector(inside, style));
    };
  }

  private static List<String> marked(List<String> words, String mark) {
    return words.stream().filter(w -> w.startsWith(mark)).map(w -> w.substring(1)).toList();
  }

  /** The template as written. */
  public String text() {
    return text;
  }

  /** The command for these arguments, or none if a hole would be empty. */
  public Optional<String> fill(Arguments arguments, int named, UnaryOperator<String> quote) {
    StringBuilder command = new StringBuilder();
    for (Part part : parts) {
      List<String> words =
          switch (part) {
            case Text(String literal) ->
                List.of(endsWithSpace(command) ? literal.stripLeading() : literal);
            case Program _ -> List.of(spell(arguments.program(), quote));
            case Picked(Selector selector) ->
                picked(selector.pick(arguments, named), arguments, command, quote);
            case Whole whole -> rebuild(whole, arguments, quote);
          };
      if (words.isEmpty() && part instanceof Picked) {
        return Optional.empty();
      }
      command.append(String.join(" ", words));
    }
    return Optional.of(command.toString().strip()).filter(line -> !line.contains(UNSPELLABLE));
  }

  /** An operand that looks like an option needs its {@code --} again. */
  private static List<String> picked(
      List<Arg> picked, Arguments given, StringBuilder before, UnaryOperator<String> quote) {
    List<String> words = new ArrayList<>();
    if (given.dashes() >= 0
        && before.indexOf(" -- ") < 0
        && picked.stream()
            .anyMatch(w -> w.text().startsWith("-") && given.operands().contains(w))) {
      words.add("--");
    }
    picked.forEach(word -> words.add(spell(word, quote)));
    return words;
  }

  private static boolean endsWithSpace(StringBuilder text) {
    return !text.isEmpty() && text.charAt(text.length() - 1) == ' ';
  }

  private static List<String> rebuild(Whole whole, Arguments given, UnaryOperator<String> quote) {
    List<String> words = new ArrayList<>();
    List<Option> options = given.options();
    int next = 0;
    for (int at = 0; at < given.words().size(); at++) {
      if (at == given.dashes()) {
        words.addAll(whole.added());
      }
      int from = next;
      while (next < options.size() && options.get(next).first() == at) {
        next++;
      }
      List<Option> here = options.subList(from, next);
      List<Option> kept = here.stream().filter(option -> !option.named(whole.without())).toList();
      int last = here.isEmpty() ? at : here.getLast().last();
      if (kept.size() < here.size()) {
        for (Option option : kept) {
          words.add(option.spelling());
          if (option.value() != null) {
            words.add(spell(option.value(), quote));
          }
        }
      } else if (!given.positions().isEmpty()
          && given.positions().getFirst() == at
          && whole.swapped().containsKey(given.words().get(at).text())) {
        words.add(whole.swapped().get(given.words().get(at).text()));
      } else if (!here.isEmpty() || !whole.optionsOnly()) {
        given.words().subList(at, last + 1).forEach(word -> words.add(spell(word, quote)));
      }
      at = last;
    }
    if (given.dashes() < 0) {
      words.addAll(whole.added());
    }
    return words;
  }

  private static String spell(Arg word, UnaryOperator<String> quote) {
    if (!word.typed().isEmpty()) {
      return word.typed();
    }
    if (!word.known()) {
      return UNSPELLABLE;
    }
    if (!word.glob()) {
      return quote.apply(word.text());
    }
    StringBuilder pattern = new StringBuilder();
    for (var pieces = new StringTokenizer(word.text(), WILDCARDS, true); pieces.hasMoreTokens(); ) {
      String piece = pieces.nextToken();
      pattern.append(WILDCARDS.contains(piece) ? piece : quote.apply(piece));
    }
    return pattern.toString();
  }
}
