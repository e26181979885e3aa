package dev.gatemux.agents.run;

import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.agents.run.link.Reply.Ran.Ending;
import dev.gatemux.agents.run.link.Rulings;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.panes.hold.steps.Result;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.vt.Capture;
import dev.gatemux.panes.vt.Terminal;
import java.util.EnumSet;
import java.util.List;

/** What an agent gets to see of its panes, as replies. */
final class Sights {
  private static final int MOST_LINES = 2000;
  private static final int MOST_CHARACTERS = 100_000;

  private Sights() {}

  static String id(Tile tile) {
    return "%" + tile.id();
  }

  static Reply panes(AgentRun run) {
    return new Reply.Panes(run.usable().stream().map(tile -> describe(run, tile)).toList());
  }

  private static Reply.Pane describe(AgentRun run, Tile tile) {
    Pane pane = tile.pane();
    String host = pane.host().orElse(null);
    String folder = host == null ? pane.folder().toString() : null;
    return new Reply.Pane(id(tile), tile.equals(run.work()), pane.currentCommand(), host, folder);
  }

  /** The last lines that hold text, with wrapped rows joined. */
  static Reply screen(Tile tile, int lines) {
    int wanted = Math.clamp(lines, 1, MOST_LINES);
    Terminal terminal = tile.pane().terminal();
    List<String> all =
        Capture.text(terminal, -wanted, terminal.rows(), EnumSet.of(Capture.Option.JOIN))
            .stripTrailing()
            .lines()
            .map(String::stripTrailing)
            .toList();
    String text = String.join("\n", all.subList(Math.max(0, all.size() - wanted), all.size()));
    boolean cut = text.length() > MOST_CHARACTERS || (lines > wanted && all.size() > wanted);
    String tail = text.substring(Math.max(0, text.length() - MOST_CHARACTERS));
    return new Reply.Screen(id(tile), cut ? "[earlier text trimmed]\n" + tail : tail);
  }

  static Reply ran(Tile tile, Result result) {
    Passage passage = result.passage();
    if (passage == null || result.ending() == Result.Ending.BUSY) {
      return new Reply.Failure(result.remark());
    }
    Ending ending =
        switch (result.ending()) {
          case EXITED, NEW_PROMPT, UNREPORTED -> Ending.FINISHED;
          case REFUSED, BAD_INPUT, BUSY -> Ending.NOT_RUN;
          case TIMED_OUT -> Ending.TIMED_OUT;
          case CANCELLED -> Ending.CANCELLED;
          case PANE_ENDED -> result.exitCode().isPresent() ? Ending.FINISHED : Ending.PANE_CLOSED;
        };
    boolean edited = passage.decision().author() != Author.AGENT;
    String output =
        result.remark().isEmpty()
            ? result.output()
            : (result.output().stripTrailing() + "\n[" + result.remark() + "]").stripLeading();
    return new Reply.Ran(
        Rulings.of(passage, edited ? passage.decision().command() : null),
        ending,
        id(tile),
        result.exitCode().isPresent() ? result.exitCode().getAsInt() : null,
        output);
  }
}
