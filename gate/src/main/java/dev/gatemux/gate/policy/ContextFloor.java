package dev.gatemux.gate.policy;

import org.jspecify.annotations.Nullable;

/**
 * A floor, a tint and a label for the contexts whose names match a glob.
 *
 * @param kind null for contexts of every kind
 */
public record ContextFloor(
    Context.@Nullable Kind kind, Glob pattern, Profile floor, Tint tint, String label) {

  /** A floor, and the context that brings it. */
  public record Match(ContextFloor rule, Context context) {}

  public boolean covers(Context.Kind other) {
    return kind == null || kind == other;
  }

  public boolean matches(Context context) {
    return covers(context.kind()) && pattern.matches(context.name());
  }
}
