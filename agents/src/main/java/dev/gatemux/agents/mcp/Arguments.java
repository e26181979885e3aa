package dev.gatemux.agents.mcp;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A call's arguments, which the SDK has checked against the tool's schema. */
record Arguments(Map<String, Object> values) {
  String text(String name) {
    return requireNonNull(textIfAny(name));
  }

  @Nullable String textIfAny(String name) {
    return (String) values.get(name);
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  boolean flag(String name) {
    return values.get(name) instanceof Boolean on && on;
  }

  double number(String name, double otherwise) {
    return values.get(name) instanceof Number number ? number.doubleValue() : otherwise;
  }

  /** One that is too large for an int is as large as can be. */
  int count(String name, int otherwise) {
    return (int) number(name, otherwise);
  }
}
