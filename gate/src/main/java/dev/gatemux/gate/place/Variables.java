package dev.gatemux.gate.place;

import java.util.Map;
import java.util.Set;

/**
 * What can be seen of a shell's variables. Unknown is not unset: only an unset variable turns
 * {@code "$DIR"/} into {@code /}.
 *
 * @param hidden names that are set, but whose values cannot be seen
 * @param complete whether every name outside {@code values} and {@code hidden} is unset
 */
public record Variables(Map<String, String> values, Set<String> hidden, boolean complete) {
  public static final Variables UNKNOWN = new Variables(Map.of(), Set.of(), false);

  /** These variables, and no others. */
  public static Variables exactly(Map<String, String> values) {
    return new Variables(values, Set.of(), true);
  }

  /** These variables, and perhaps others. */
  public static Variables atLeast(Map<String, String> values) {
    return new Variables(values, Set.of(), false);
  }

  public boolean isUnset(String name) {
    return complete && !values.containsKey(name) && !hidden.contains(name);
  }
}
