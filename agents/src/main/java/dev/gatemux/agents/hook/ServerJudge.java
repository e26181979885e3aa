package dev.gatemux.agents.hook;

import dev.gatemux.agents.run.link.AgentLink;
import dev.gatemux.agents.run.link.Pending;
import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.gate.policy.ToolUse;
import java.io.IOException;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** The server's gate, with its live profile, its Dry Run switch and whoever is attached. */
record ServerJudge(AgentLink link) implements Judge {
  @Override
  public Reply.Welcome run() {
    return link.welcome();
  }

  @Override
  public Passed pass(String command) throws IOException {
    return await(link.judge(command));
  }

  @Override
  public Passed pass(ToolUse use, Supplier<Details> details) throws IOException {
    Details shown = details.get();
    return await(link.step(use, shown.diff(), shown.remarks()));
  }

  private static Passed await(Pending<Reply.Ruling> ruling) throws IOException {
    try {
      return new Passed(ruling.join(), ruling::exited);
    } catch (CompletionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw e;
    }
  }

  @Override
  public void close() {
    link.close();
  }
}
