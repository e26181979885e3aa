package dev.gatemux.agents.run;

import dev.gatemux.agents.run.link.Ask;
import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.agents.run.link.Reply;
import java.io.IOException;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** The server's end of one link: it finds the link's run, and then takes its calls. */
public final class Exchange {
  /** Where replies go. */
  @FunctionalInterface
  public interface Outlet {
    void send(int call, Reply reply);
  }

  private final Runs runs;
  private final Lineage caller;
  private final Outlet outlet;
  private @Nullable Calls calls;

  /** The run that ends with this link. */
  private @Nullable AgentRun owned;

  private boolean opened;
  private boolean closed;

  Exchange(Runs runs, Lineage caller, Outlet outlet) {
    this.runs = runs;
    this.caller = caller;
    this.outlet = outlet;
  }

  public void take(int call, Ask ask) {
    if (calls != null) {
      calls.take(call, ask);
    } else if (ask instanceof Ask.Open(Opening opening) && !opened) {
      opened = true;
      var _ =
          new Admission(runs, caller, opening)
              .run()
              .thenApply(run -> admit(run, opening))
              .exceptionally(Exchange::failure)
              .thenAccept(reply -> outlet.send(call, reply));
    } else {
      outlet.send(call, new Reply.Failure("This link has no run."));
    }
  }

  private Reply admit(AgentRun run, Opening opening) {
    calls = new Calls(runs, run, opening, outlet);
    if (opening.kind() == Opening.Kind.MCP && run.origin == AgentRun.Origin.MCP) {
      owned = run;
    }
    if (closed) {
      close();
    }
    return new Reply.Welcome(run.id, run.name, run.mode, run.project);
  }

  /** The agent has gone: what waits is declined, and what runs is interrupted. */
  public void close() {
    closed = true;
    if (calls != null) {
      calls.withdrawAll();
    }
    if (owned != null) {
      runs.end(owned);
    }
  }

  /** An {@link IOException} is a refusal in words for the agent; anything else is our fault. */
  static Reply failure(Throwable thrown) {
    Throwable cause =
        thrown instanceof CompletionException && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    return new Reply.Failure(
        cause instanceof IOException
            ? String.valueOf(cause.getMessage())
            : "internal error: " + cause);
  }
}
