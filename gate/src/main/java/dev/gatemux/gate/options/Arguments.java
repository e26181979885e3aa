package dev.gatemux.gate.options;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command's words, sorted.
 *
 * @param words all of them; the first is the program
 * @param positions the index in {@code words} of each operand
 * @param dashes the index of {@code --}, or -1
 * @param guessable whether some operand might really be an undeclared option's value
 */
public record Arguments(
    List<Arg> words,
    List<Option> options,
    List<Arg> operands,
    List<Integer> positions,
    int dashes,
    boolean guessable) {

  public Arg program() {
    return words.getFirst();
  }

  public Arguments withOptions(List<Option> others) {
    return new Arguments(words, others, operands, positions, dashes, guessable);
  }

  public boolean has(String name) {
    for (Option option : options) {
      if (option.names().contains(name)) {
        return true;
      }
    }
    return false;
  }

  public List<Arg> values(String name) {
    List<Arg> values = new ArrayList<>();
    for (Option option : options) {
      if (option.value() != null && option.names().contains(name)) {
        values.add(option.value());
      }
    }
    return values;
  }

  /** The last value given to an option. */
  public @Nullable Arg value(String name) {
    List<Arg> values = values(name);
    return values.isEmpty() ? null : values.getLast();
  }

  public List<Arg> operandsFrom(int index) {
    return operands.subList(Math.min(index, operands.size()), operands.size());
  }

  /** Every word from an operand on, options included. */
  public List<Arg> wordsFrom(int operand) {
    return operand < operands.size()
        ? words.subList(positions.get(operand), words.size())
        : List.of();
  }
}
