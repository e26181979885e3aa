package dev.gatemux.gate.analysis;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where and how something runs: all that wrappers change on the way in.
 *
 * @param certain false if it is only a guess that this runs
 * @param environment the variables that the line gives it
 */
record Site(
    Ledger ledger,
    Text text,
    Machine machine,
    boolean elevated,
    boolean certain,
    Map<String, String> environment,
    Trail trail) {

  /**
   * @param host the ssh host, if any
   * @param name what to call the place that holds its files; null for this machine
   * @param raised whether a one-shot ssh command leads there
   */
  record Machine(@Nullable String host, @Nullable String name, boolean raised) {}

  Site reading(Text inner) {
    return new Site(ledger, inner, machine, elevated, certain, environment, trail);
  }

  Site within(Trail.Step step, String name) {
    return new Site(ledger, text, machine, elevated, certain, environment, trail.then(step, name));
  }

  Site within(Trail.Step step) {
    return within(step, "");
  }

  Site on(Machine other) {
    return new Site(ledger, text, other, false, certain, Map.of(), trail);
  }

  Site asRoot() {
    return new Site(ledger, text, machine, true, certain, environment, trail);
  }

  Site guessed() {
    return new Site(ledger, text, machine, elevated, false, environment, trail);
  }

  Site with(Map<String, String> variables) {
    if (variables.isEmpty()) {
      return this;
    }
    ledger.spend(environment.size());
    Map<String, String> all = new HashMap<>(environment);
    all.putAll(variables);
    return new Site(ledger, text, machine, elevated, certain, Map.copyOf(all), trail);
  }

  boolean isLocal() {
    return machine.name() == null;
  }
}
