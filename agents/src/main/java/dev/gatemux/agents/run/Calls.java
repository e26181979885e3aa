package dev.gatemux.agents.run;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.gatemux.agents.run.link.Ask;
import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.agents.run.link.Pending.Stage;
import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.agents.run.link.Rulings;
import dev.gatemux.gate.agent.Privacy;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.AgentCall;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Standing;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.panes.hold.line.Question;
import dev.gatemux.panes.hold.steps.Job;
import dev.gatemux.panes.hold.steps.Step;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.session.Tile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What each call of one link comes to. Every call but a withdrawal gets exactly one last reply. */
final class Calls {
  private static final int MOST_IN_FLIGHT = 256;
  private static final int LONGEST_PLAN = 100_000;

  /** How much of a plan's first line its row holds. */
  private static final int PLAN_HEADLINE = 200;

  private final Runs runs;
  private final AgentRun run;
  private final Opening opening;
  private final Exchange.Outlet outlet;
  private final boolean hooked;
  private final Surroundings surroundings;
  private final Map<Integer, Flight> flights = new HashMap<>();

  /** The latest steps that the agent carries out itself, and may yet give an exit code for. */
  private final SequencedMap<Integer, Passage> released = new LinkedHashMap<>();

  Calls(Runs runs, AgentRun run, Opening opening, Exchange.Outlet outlet) {
    this.runs = runs;
    this.run = run;
    this.opening = opening;
    this.outlet = outlet;
    hooked = opening.kind() == Opening.Kind.HOOK;
    surroundings =
        Surroundings.local(opening.folder().toString(), Variables.exactly(opening.environment()));
  }

  void take(int call, Ask ask) {
    if (ask instanceof Ask.Cancel) {
      withdraw(flights.get(call));
    } else if (ask instanceof Ask.Exited(int code)) {
      Passage passage = released.remove(call);
      if (passage != null) {
        passage.exited(code);
      }
    } else {
      var _ =
          answer(call, ask)
              .exceptionally(Exchange::failure)
              .thenAccept(reply -> outlet.send(call, reply));
    }
  }

  void withdrawAll() {
    List.copyOf(flights.values()).forEach(Calls::withdraw);
  }

  private static void withdraw(@Nullable Flight flight) {
    if (flight != null) {
      flight.cancel(Answer.WITHDRAWN);
    }
  }

  private CompletableFuture<Reply> answer(int call, Ask ask) {
    try {
      if (run.stopped) {
        throw new IOException(
            "This run was stopped, and takes no more calls. Only a new session can go on.");
      }
      if (flights.size() >= MOST_IN_FLIGHT || flights.containsKey(call)) {
        throw new IOException("Too many calls are under way; the limit is " + MOST_IN_FLIGHT + ".");
      }
      return switch (ask) {
        case Ask.Run it -> command(call, it);
        case Ask.Step it -> step(call, it);
        case Ask.Judge it -> judge(call, it.command());
        case Ask.Readable it -> readable(it.paths());
        case Ask.Panes _ -> completedFuture(Sights.panes(run));
        case Ask.Read it -> read(call, it);
        case Ask.Propose it -> propose(call, it.plan());
        default -> throw new IOException("This link is open already.");
      };
    } catch (IOException | RuntimeException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private CompletableFuture<Reply> command(int call, Ask.Run ask) throws IOException {
    Tile tile = pane(ask.pane());
    Job job = Job.ofAgent(ask.command(), run::standing, ask.timeout(), opening.patience());
    return fly(call, tile, tile.pane().steps().run(job))
        .thenApply(
            result -> {
              if (result.passage() != null) {
                remember(result.passage());
              }
              return Sights.ran(tile, result);
            });
  }

  private CompletableFuture<Reply> step(int call, Ask.Step ask) throws IOException {
    var details = new Question.Details(ask.diff(), ask.remarks());
    return pass(call, Request.of(ask.use(), standing(), surroundings), details)
        .thenApply(
            passage -> {
              released.put(call, passage);
              if (released.size() > MOST_IN_FLIGHT) {
                released.pollFirstEntry();
              }
              return Rulings.of(passage);
            });
  }

  private CompletableFuture<Reply> judge(int call, String command) throws IOException {
    Request request =
        Request.of(command, Language.BASH, Author.AGENT, surroundings).withStanding(standing());
    return pass(call, request, Question.Details.NONE).thenApply(Rulings::of);
  }

  private CompletableFuture<Reply> readable(List<String> paths) {
    var privacy = new Privacy(runs.gate.controls().policy(), run.project);
    return runs.onDisk(
        () -> new Reply.Readable(paths.stream().map(path -> privacy.of(Path.of(path))).toList()));
  }

  private CompletableFuture<Reply> read(int call, Ask.Read ask) throws IOException {
    Tile tile = pane(ask.pane());
    ToolUse look = ToolUse.of("read_pane", ToolUse.Kind.LOOK, Sights.id(tile));
    return pass(call, tile, Request.of(look, standing(), surroundings), Question.Details.NONE)
        .thenApply(
            passage -> {
              if (!passage.released()) {
                return new Reply.Failure(Rulings.of(passage).explanation());
              }
              return run.uses(tile)
                  ? Sights.screen(tile, ask.lines())
                  : new Reply.Failure(notShared(Sights.id(tile)));
            });
  }

  private CompletableFuture<Reply> propose(int call, String text) throws IOException {
    if (text.isBlank() || text.length() > LONGEST_PLAN) {
      throw new IOException("A plan must have from 1 to " + LONGEST_PLAN + " characters.");
    }
    var plan = new Proposal(run.name, text, pane(null));
    if (run.proposal != null) {
      run.proposal.withdraw("A newer plan took its place.");
    }
    if (run.mode == Mode.DONT_ASK) {
      plan.withdraw("The mode dontAsk never asks.");
    } else {
      outlet.send(call, new Reply.Progress(Stage.WAITING));
    }
    var flight = new Flight.OfPlan(plan);
    EventLoop.Timer timeout =
        runs.loop.schedule(opening.patience(), () -> flight.decline(Answer.TIMED_OUT));
    run.proposal = plan;
    runs.sessions.changed();
    return track(call, flight, plan.answer())
        .thenApply(
            answer -> {
              timeout.cancel();
              settle(plan, answer.choice() == Reply.Plan.Choice.ACCEPTED);
              return answer;
            });
  }

  private void settle(Proposal plan, boolean accepted) {
    run.proposal = null;
    run.planAccepted |= accepted;
    String first = plan.text().strip().lines().findFirst().orElse("");
    runs.log(
        "plan: " + first.substring(0, Math.min(first.length(), PLAN_HEADLINE)),
        accepted ? Outcome.CONFIRMED : Outcome.DECLINED,
        Author.AGENT);
    runs.sessions.changed();
  }

  private Standing standing() {
    return run.standing().withHooked(hooked);
  }

  /** The work pane, or one that the agent names. Others look the same whether they exist or not. */
  private Tile pane(@Nullable String id) throws IOException {
    if (hooked) {
      throw new IOException("A hook has no pane to work in.");
    }
    if (id == null) {
      return runs.workPanes.of(run, opening.environment());
    }
    return run.usable().stream()
        .filter(tile -> Sights.id(tile).equals(id) || Sights.id(tile).equals("%" + id))
        .findFirst()
        .orElseThrow(() -> new IOException(notShared(id)));
  }

  private static String notShared(String id) {
    return "Refused: the pane "
        + Runs.shown(id)
        + " is not shared with you. The user can hand a pane over with share-pane.";
  }

  /** Takes a step that no pane runs through the gate. A hook's opens no pane to ask in. */
  private CompletableFuture<Passage> pass(int call, Request request, Question.Details details)
      throws IOException {
    if (!hooked) {
      return pass(call, pane(null), request, details);
    }
    Tile home = run.homeIfOpen();
    Tile focus = runs.people.focus();
    if (focus != null) {
      return pass(call, home != null ? home : focus, request, details);
    }
    return runs.gate
        .submit(
            home == null ? request : request.withFloor(home.window().session().floor()),
            _ -> completedFuture(opening.whenAlone()))
        .whenCompleteAsync((_, _) -> {}, runs.loop);
  }

  private CompletableFuture<Passage> pass(
      int call, Tile tile, Request request, Question.Details details) {
    Request floored = request.withFloor(tile.window().session().floor());
    return fly(call, tile, tile.pane().steps().ask(floored, details, opening.patience()))
        .thenApply(this::remember);
  }

  private Passage remember(Passage passage) {
    AgentCall call = passage.decision().call();
    if (call != null) {
      passage.answer().ifPresent(answer -> runs.remember(run, call, answer));
    }
    return passage;
  }

  private <T> CompletableFuture<T> fly(int call, Tile tile, Step<T> step) {
    var _ = step.asking().thenRun(() -> outlet.send(call, new Reply.Progress(Stage.WAITING)));
    var _ = step.started().thenRun(() -> outlet.send(call, new Reply.Progress(Stage.RUNNING)));
    // The strip counts what waits. A step that never asks costs no redraw.
    var _ =
        step.asking()
            .thenRun(runs.sessions::changed)
            .thenCompose(_ -> CompletableFuture.anyOf(step.started(), step.ended()))
            .thenRun(runs.sessions::changed);
    return track(
        call, new Flight.OfStep(tile, step, hooked ? opening.whenAlone() : null), step.ended());
  }

  private <T> CompletableFuture<T> track(int call, Flight flight, CompletableFuture<T> ended) {
    flights.put(call, flight);
    run.flights.add(flight);
    return ended.whenComplete(
        (_, _) -> {
          flights.remove(call);
          run.flights.remove(flight);
        });
  }
}
