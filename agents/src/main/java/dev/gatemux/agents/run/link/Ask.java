package dev.gatemux.agents.run.link;

import dev.gatemux.gate.policy.ToolUse;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call as the server gets it. {@link AgentLink} says what each means. */
public sealed interface Ask {
  /** The first call of every link. */
  record Open(Opening opening) implements Ask {}

  record Run(String command, Duration timeout, @Nullable String pane) implements Ask {}

  record Step(ToolUse use, String diff, List<String> remarks) implements Ask {}

  record Judge(String command) implements Ask {}

  record Readable(List<String> paths) implements Ask {}

  record Panes() implements Ask {}

  record Read(@Nullable String pane, int lines) implements Ask {}

  record Propose(String plan) implements Ask {}

  /** Withdraws the call whose number it bears, and has no reply. */
  record Cancel() implements Ask {}

  /** How the released step whose number it bears went. It has no reply. */
  record Exited(int code) implements Ask {}
}
