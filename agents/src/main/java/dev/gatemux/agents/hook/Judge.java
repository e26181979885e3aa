package dev.gatemux.agents.hook;

import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.gate.policy.ToolUse;
import java.io.IOException;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** The gate that a call's steps pass: the server's, or one of this process's own. */
interface Judge extends AutoCloseable {
  /** A step that has its row. */
  record Passed(Reply.Ruling ruling, IntConsumer exit) {
    /**
     * A step that was released and will not be carried out gets exit code 1, as a file tool's does.
     */
    void fail() {
      exit.accept(1);
    }
  }

  /** Whose steps these are. */
  Reply.Welcome run();

  Passed pass(String command) throws IOException;

  /** {@code details} is only called where there may be a prompt to show them in. */
  Passed pass(ToolUse use, Supplier<Details> details) throws IOException;

  @Override
  void close() throws IOException;
}
