package dev.gatemux.agents.mcp;

import static java.util.stream.Collectors.joining;

import dev.gatemux.agents.run.link.AgentLink;
import dev.gatemux.agents.run.link.Reply;
import java.io.IOException;
import java.time.Duration;

/** The tools that the server carries out: commands, panes and plans. */
record PaneTools(AgentLink link) {
  private static final int USUAL_SECONDS = 120;
  private static final int USUAL_LINES = 100;

  /** A command that fails is still an answer; only one that did not run to its end is an error. */
  Result run(Arguments given, Call call) throws IOException {
    double seconds = given.number("timeout_seconds", USUAL_SECONDS);
    Duration timeout = Duration.ofMillis((long) Math.ceil(seconds * 1000));
    var pending =
        call.send(() -> link.run(given.text("command"), timeout, given.textIfAny("pane")));
    // The pane keeps its commands in order.
    call.passTurn();
    Reply.Ran ran = call.await(pending);
    String ending =
        switch (ran.ending()) {
          case NOT_RUN -> ran.ruling().explanation();
          case FINISHED ->
              ran.exit() == null ? "The shell reported no exit code." : "Exit code: " + ran.exit();
          case TIMED_OUT -> "The call timed out; timeout_seconds can allow it longer.";
          case CANCELLED -> "The command was cancelled.";
          case PANE_CLOSED -> "The pane closed before the command reported an exit code.";
        };
    String edited = ran.ruling().edited();
    String text =
        (edited == null ? "" : "The user changed the command to: " + edited + "\n\n")
            + (ran.output().isBlank() ? "" : ran.output().stripTrailing() + "\n\n")
            + ending;
    return ran.ending() == Reply.Ran.Ending.FINISHED ? Result.of(text) : Result.failure(text);
  }

  Result list(Call call) throws IOException {
    var panes = call.ask(link::panes).panes();
    return Result.of(
        panes.isEmpty()
            ? "No pane is shared with you. Your work pane opens with your first command."
            : panes.stream().map(PaneTools::describe).collect(joining("\n")));
  }

  private static String describe(Reply.Pane pane) {
    return pane.id()
        + (pane.own() ? " (your work pane): " : " (shared by the user): ")
        + pane.program()
        + (pane.host() == null ? "" : " on the remote host " + pane.host())
        + (pane.folder() == null ? "" : " in " + pane.folder());
  }

  Result read(Arguments given, Call call) throws IOException {
    int lines = given.count("lines", USUAL_LINES);
    Reply.Screen screen = call.ask(() -> link.read(given.textIfAny("pane"), lines));
    return Result.of(screen.text().isBlank() ? screen.pane() + " is empty." : screen.text());
  }

  Result propose(Arguments given, Call call) throws IOException {
    Reply.Plan plan = call.ask(() -> link.propose(given.text("plan")));
    return switch (plan.choice()) {
      case ACCEPTED -> Result.of("The user accepted the plan. Carry it out.");
      case REVISE ->
          Result.of(
              "The user sent the plan back. Revise it and propose it again.\n\n" + plan.note());
      case CANCELLED ->
          Result.failure(("The plan was cancelled; do not carry it out. " + plan.note()).strip());
    };
  }
}
