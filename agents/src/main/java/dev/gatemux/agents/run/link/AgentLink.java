package dev.gatemux.agents.run.link;

import dev.gatemux.gate.policy.ToolUse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An agent's way to its run. Any thread may call, and several calls may be in flight.
 *
 * <p>Cancelling a returned future withdraws its call: a waiting step is declined, and a running
 * command is interrupted. A future fails with an {@link IOException}, whose message is for the
 * agent, if the call is a bad one, the run has been stopped or the server has gone. Futures
 * complete on the link's own thread, which must not be held up.
 */
public interface AgentLink extends AutoCloseable {
  /** The way to the user's server. */
  @FunctionalInterface
  interface Door {
    /**
     * Starts or joins a run. For MCP a server is started if none runs; for a hook there is then no
     * link.
     *
     * @throws IOException if the server refuses, or cannot be reached
     */
    Optional<AgentLink> open(Opening opening) throws IOException;
  }

  Reply.Welcome welcome();

  /** False once the server has gone. */
  boolean isOpen();

  /**
   * Runs a command through the gate.
   *
   * @param timeout how long it may run, once released
   * @param pane one of {@link #panes}; null for the work pane
   */
  Pending<Reply.Ran> run(String command, Duration timeout, @Nullable String pane);

  /**
   * Takes a call that is no shell line through the gate. If it is released, the caller does it.
   *
   * @param diff a unified diff of what a write would change, or nothing
   * @param remarks what the prompt should point out
   */
  Pending<Reply.Ruling> step(ToolUse use, String diff, List<String> remarks);

  /** Takes a command that the agent will run itself through the gate, in the opening's folder. */
  Pending<Reply.Ruling> judge(String command);

  /** How private each of these absolute paths is. It writes no row. */
  Pending<Reply.Readable> readable(List<String> paths);

  /** The agent's own panes, and those handed over to it. */
  Pending<Reply.Panes> panes();

  /**
   * The last lines of one of {@link #panes}.
   *
   * @param pane null for the work pane
   */
  Pending<Reply.Screen> read(@Nullable String pane, int lines);

  /** Puts a plan to the person. */
  Pending<Reply.Plan> propose(String plan);

  /** Declines what waits. An MCP run ends; a hook's lives on for the session's next call. */
  @Override
  void close();
}
