package dev.gatemux.gate.catalogue;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Picks some of a command's words: operands by position, or an option's values. */
public final class Selector {
  private sealed interface Pick {}

  private record From(int index) implements Pick {}

  private record One(int index) implements Pick {}

  private record Values(String option) implements Pick {}

  private record Keyed(String key) implements Pick {}

  private record Last() implements Pick {}

  private record ButLast() implements Pick {}

  private record AfterDashes() implements Pick {}

  private record Source() implements Pick {}

  private final List<Pick> picks;

  Selector(String text, Style style) {
    picks = Notation.words(text).stream().map(word -> parse(word, style)).toList();
  }

  private static Pick parse(String word, Style style) {
    return switch (word) {
      case "args" -> new From(0);
      case "args2", "args3", "args4" -> new From(word.charAt(4) - '1');
      case "arg1", "arg2", "arg3", "arg4" -> new One(word.charAt(3) - '1');
      case "last" -> new Last();
      case "but-last" -> new ButLast();
      case "--" -> new AfterDashes();
      case "source" -> new Source();
      default -> {
        if (!style.isOption(word) && !word.endsWith("=")) {
          throw new IllegalArgumentException("not a selector: " + word);
        }
        yield style.isOption(word) ? new Values(style.normal(word)) : new Keyed(word);
      }
    };
  }

  /** The words picked, counting operands after the {@code named} that a form matched. */
  public List<Arg> pick(Arguments arguments, int named) {
    if (picks.isEmpty()) {
      return List.of();
    }
    List<Arg> rest = arguments.operandsFrom(named);
    List<Arg> picked = new ArrayList<>();
    for (Pick pick : picks) {
      picked.addAll(
          switch (pick) {
            case From(int index) -> arguments.operandsFrom(named + index);
            case One(int index) -> index < rest.size() ? List.of(rest.get(index)) : List.of();
            case Values(String option) -> arguments.values(option);
            case Keyed(String key) ->
                rest.stream()
                    .filter(operand -> operand.text().startsWith(key))
                    .map(operand -> operand.from(key.length()))
                    .toList();
            case Last _ -> rest.isEmpty() ? rest : List.of(rest.getLast());
            case ButLast _ -> rest.isEmpty() ? rest : rest.subList(0, rest.size() - 1);
            case AfterDashes _ ->
                arguments.words().subList(afterDashes(arguments), arguments.words().size());
            case Source _ -> List.of(source(arguments));
          });
    }
    return picked;
  }

  /** The index of the word at which a wrapped command starts; the word count if there is none. */
  public int start(Arguments arguments, int named) {
    int none = arguments.words().size();
    for (Pick pick : picks) {
      int start =
          switch (pick) {
            case From(int index) -> none - arguments.wordsFrom(named + index).size();
            case AfterDashes _ -> afterDashes(arguments);
            case Values(String name) ->
                arguments.options().stream()
                    .filter(option -> option.names().contains(name))
                    .mapToInt(option -> option.first() + 1)
                    .findFirst()
                    .orElse(none);
            default -> none;
          };
      if (start < none) {
        return start;
      }
    }
    return none;
  }

  private static int afterDashes(Arguments arguments) {
    return arguments.dashes() < 0 ? arguments.words().size() : arguments.dashes() + 1;
  }

  private static Arg source(Arguments arguments) {
    String typed =
        arguments.words().stream()
            .map(word -> word.typed().isEmpty() ? word.text() : word.typed())
            .collect(Collectors.joining(" "));
    Arg first = arguments.program();
    int end = Math.max(first.end(), arguments.words().getLast().end());
    return new Arg(typed, true, false, "", first.start(), end, first.content());
  }
}
