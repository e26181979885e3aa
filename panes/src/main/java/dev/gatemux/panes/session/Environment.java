package dev.gatemux.panes.session;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Variables for new panes. A session's can also hide one that the server's has. */
public final class Environment {
  private final SortedMap<String, Optional<String>> entries = new TreeMap<>();

  Environment() {}

  public void set(String name, String value) {
    entries.put(name, Optional.of(value));
  }

  /** Keeps the variable out of new panes. */
  public void hide(String name) {
    entries.put(name, Optional.empty());
  }

  public void unset(String name) {
    entries.remove(name);
  }

  /** Each entry by name; a hidden one has no value. */
  public SortedMap<String, Optional<String>> entries() {
    return Collections.unmodifiableSortedMap(entries);
  }

  public void applyTo(Map<String, String> variables) {
    entries.forEach((name, value) -> variables.compute(name, (_, _) -> value.orElse(null)));
  }
}
