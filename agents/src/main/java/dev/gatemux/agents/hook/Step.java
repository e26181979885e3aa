package dev.gatemux.agents.hook;

import dev.gatemux.gate.policy.ToolUse;
import org.jspecify.annotations.Nullable;

/** What the gate judges of a call. A patch has one for each file. */
sealed interface Step {
  record Command(String line) implements Step {}

  /** A call that is no shell line, with what it would make of its file if it writes one. */
  record Use(ToolUse use, @Nullable Rewrite rewrite) implements Step {}
}
