package dev.gatemux.agents.mcp;

import dev.gatemux.agents.run.link.AgentLink;
import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.gate.config.Reasons;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import org.jspecify.annotations.Nullable;

/**
 * Leads each call to its tool. The run is opened by the first call, so an agent that only lists the
 * tools starts nothing. It is never opened twice: whoever ended the server meant to stop the agent.
 */
final class Tools implements AutoCloseable {
  private record Run(
      AgentLink link, PaneTools panes, ReadingTools reading, ChangingTools changing) {}

  private final Setting setting;
  private volatile @Nullable Run run;

  Tools(Setting setting) {
    this.setting = setting;
  }

  Result run(String agent, String tool, Arguments given, Call call) {
    try {
      call.check();
      Run run = open(agent);
      return switch (tool) {
        case "run_command" -> run.panes.run(given, call);
        case "list_panes" -> run.panes.list(call);
        case "read_pane" -> run.panes.read(given, call);
        case "propose_plan" -> run.panes.propose(given, call);
        case "read_file" -> run.reading.read(given, call);
        case "search_files" -> run.reading.search(given, call);
        case "list_files" -> run.reading.list(given, call);
        case "write_file" -> run.changing.write(given, call);
        case "edit_file" -> run.changing.edit(given, call);
        case "move_file" -> run.changing.move(given, call);
        case "delete_file" -> run.changing.delete(given, call);
        default -> throw new IllegalStateException("tools.json lists " + tool);
      };
    } catch (FileSystemException e) {
      return Result.failure(e.getFile() + ": " + Reasons.of(e));
    } catch (IOException e) {
      return Result.failure(Reasons.of(e));
    } catch (InvalidPathException e) {
      return Result.failure("that is no path: " + e.getReason());
    }
  }

  private synchronized Run open(String agent) throws IOException {
    Run open = run;
    if (open != null) {
      if (!open.link.isOpen()) {
        throw new IOException(
            "the gatemux server has ended, and this run with it; ask the user to reconnect you");
      }
      return open;
    }
    var opening =
        new Opening(
            Opening.Kind.MCP,
            agent,
            "",
            setting.mode(),
            setting.folder(),
            setting.environment(),
            setting.patience(),
            false);
    AgentLink link =
        setting
            .door()
            .open(opening)
            .orElseThrow(() -> new IOException("no gatemux server started"));
    Reply.Welcome welcome = link.welcome();
    var steps = new FileSteps(link, setting.folder(), setting.home());
    var recording = setting.checkpoints().of(welcome.run(), welcome.name(), welcome.project());
    run =
        new Run(
            link,
            new PaneTools(link),
            new ReadingTools(steps),
            new ChangingTools(steps, recording));
    return run;
  }

  @Override
  public void close() {
    Run open = run;
    if (open != null) {
      open.link.close();
    }
  }
}
