package dev.gatemux.gate.catalogue;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Option;
import dev.gatemux.gate.options.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A safer command, with holes for the words of the original. */
public final class Template {
  private sealed interface Part {}

  private record Text(String text) implements Part {}

  private record Program() implements Part {}

  private record Picked(Selector selector) implements Part {}

  private record Whole(boolean optionsOnly, Choice without, List<String> added) implements Part {}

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
              marked(words, "+"));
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
                selector.pick(arguments, named).stream().map(arg -> spell(arg, quote)).toList();
            case Whole whole -> rebuild(whole, arguments, quote);
          };
      if (words.isEmpty() && part instanceof Picked) {
        return Optional.empty();
      }
      command.append(String.join(" ", words));
    }
    return Optional.of(command.toString().strip());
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
    return word.known() && !word.glob() ? quote.apply(word.text()) : word.text();
  }
}
