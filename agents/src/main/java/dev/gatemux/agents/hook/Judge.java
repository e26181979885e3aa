package dev.gatemux.agents.hook;

import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.gate.policy.ToolUse;
import java.io.IOException;
import java.util.function.Supplier;

/** The gate that a call's steps pass: the server's, or one of this process's own. */
interface Judge extends AutoCloseable {
  /** Whose steps these are. */
  Reply.Welcome run();

  Reply.Ruling pass(String command) throws IOException;

  /** {@code details} is only called where there may be a prompt to show them in. */
  Reply.Ruling pass(ToolUse use, Supplier<Details> details) throws IOException;

  @Override
  void close() throws IOException;
}
