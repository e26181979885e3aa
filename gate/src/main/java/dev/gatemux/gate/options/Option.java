package dev.gatemux.gate.options;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An option as given.
 *
 * @param names all of its spellings, normalised
 * @param spelling the name as typed, taken out of its bundle
 * @param first the index of its word
 * @param last the index of its last value's word
 */
public record Option(
    List<String> names, String spelling, @Nullable Arg value, int first, int last) {

  public boolean named(Choice choice) {
    for (String name : names) {
      if (choice.matches(name)) {
        return true;
      }
    }
    return false;
  }
}
