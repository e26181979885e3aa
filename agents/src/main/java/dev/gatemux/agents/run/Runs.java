package dev.gatemux.agents.run;

import dev.gatemux.agents.run.AgentRun.Origin;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.policy.AgentCall;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.session.Launch;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.panes.session.Tile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All of a server's runs, from their start to their end. It is made for the first agent. */
public final class Runs {
  /** What runs need to know of the attached clients. */
  public interface People {
    /** The pane in front of whoever is best asked; null if nobody could answer. */
    @Nullable Tile focus();

    /** Shows them all a line. */
    void tell(String notice);

    /** A run has begun, so a runbook's step that waits for them is declined. */
    void runBegan();
  }

  /** Hook sessions never say that they are over, so the oldest idle ones are forgotten. */
  private static final int MOST_HOOK_RUNS = 64;

  private static final int LONGEST_NAME = 40;

  final EventLoop loop;
  final Gate gate;
  final Sessions sessions;
  final People people;
  final WorkPanes workPanes;
  final Rejections rejections;
  private final List<AgentRun> runs = new ArrayList<>();
  private final Executor disk =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("agents").factory());
  private int started;
  private boolean reviewDue;

  public Runs(EventLoop loop, Gate gate, Sessions sessions, Path state, People people) {
    this.loop = loop;
    this.gate = gate;
    this.sessions = sessions;
    this.people = people;
    workPanes = new WorkPanes(sessions, people);
    rejections = new Rejections(state);
    sessions.listen(
        new Sessions.Listener() {
          @Override
          public void changed() {
            // This is often called in mid-change.
            if (!reviewDue) {
              reviewDue = true;
              loop.atEndOfTurn(Runs.this::review);
            }
          }
        });
  }

  /** Those whose agents are still there, oldest first. */
  public List<RunStatus> statuses() {
    return runs.stream().filter(AgentRun::live).map(AgentRun::status).toList();
  }

  /** The server's end of a link from a process. */
  public Exchange exchange(int process, Exchange.Outlet outlet) {
    return new Exchange(this, new Lineage(process, sessions.pid()), outlet);
  }

  /** What a person does to runs. */
  public Steering steering() {
    return new Steering(this);
  }

  /** The run from whose agent or panes a process descends. */
  public @Nullable AgentRun behind(int process) {
    return runs.isEmpty() ? null : behind(new Lineage(process, sessions.pid()));
  }

  @Nullable AgentRun behind(Lineage caller) {
    Tile in = paneOf(caller);
    String inherited = in == null ? caller.inheritedRun() : null;
    return latest(
        run ->
            run.id.equals(inherited)
                || (in != null && run.uses(in))
                || caller.under(run.presence.process()));
  }

  @Nullable Tile paneOf(Lineage caller) {
    return sessions.tiles().stream().filter(caller::in).findFirst().orElse(null);
  }

  @Nullable AgentRun latest(Predicate<AgentRun> test) {
    return runs.reversed().stream().filter(test).findFirst().orElse(null);
  }

  List<AgentRun> all() {
    return List.copyOf(runs);
  }

  /** A run for {@code gatemux agent}, which begins at {@link #launched}. */
  public CompletableFuture<AgentRun> prepare(String name, Mode mode, Path project) {
    return prepare(Origin.LAUNCHED, name, mode, project);
  }

  CompletableFuture<AgentRun> prepare(Origin origin, String name, Mode mode, Path project) {
    String time =
        DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss")
            .format(sessions.clock().instant().atOffset(ZoneOffset.UTC));
    String id = time + "-" + sessions.pid() + "-" + ++started;
    var presence = new Presence(loop, sessions::changed);
    var run = new AgentRun(id, origin, shown(name), mode, project, presence);
    return onDisk(() -> rejections.of(project))
        .thenApply(
            rejected -> {
              run.rejected.addAll(rejected);
              return run;
            });
  }

  /** An agent chooses its own name, which is then drawn and logged. */
  static String shown(String name) {
    String text = Visible.text(name.strip());
    int kept = Math.min(LONGEST_NAME, text.codePointCount(0, text.length()));
    return text.isEmpty() ? "agent" : text.substring(0, text.offsetByCodePoints(0, kept));
  }

  /** How to open a prepared run's work pane. {@code agents} are the agent's variables. */
  public Launch workPane(AgentRun run, Map<String, String> agents) {
    return WorkPanes.launch(run, agents);
  }

  /**
   * The variables of a prepared run's agent. It gets the caller's, as it would if it were started
   * by hand: its keys are there.
   */
  public Map<String, String> variables(AgentRun run, Map<String, String> callers) {
    var variables = new HashMap<>(callers);
    variables.keySet().removeAll(Sessions.OUTER);
    variables.keySet().removeAll(List.of("GATEMUX", "SHELL"));
    variables.put(Lineage.VARIABLE, run.id);
    return variables;
  }

  /** Begins a prepared run, whose panes are open. */
  public void launched(AgentRun run, Tile home, Tile work) {
    run.home = home;
    run.workIn(work);
    run.presence.called(home.pane().pid());
    begin(run);
  }

  /**
   * Declines the steps that others left waiting. A hook's session starts unseen, whenever some
   * agent uses a tool, so it displaces only what was in its own pane.
   */
  void begin(AgentRun run) {
    boolean displaces = run.origin != Origin.HOOK;
    for (AgentRun other : all()) {
      boolean sameAgent =
          other.origin != run.origin && other.presence.process() == run.presence.process();
      boolean samePane = run.home != null && run.home.equals(other.home);
      if (samePane && !sameAgent) {
        other.decline(_ -> true, Answer.CLOSED);
      } else if (displaces && !samePane) {
        other.decline(Flight::waits, Answer.CLOSED);
      }
    }
    runs.add(run);
    if (displaces) {
      people.runBegan();
    }
    List<AgentRun> idle =
        runs.stream().filter(each -> each.origin == Origin.HOOK && each.flights.isEmpty()).toList();
    if (idle.size() > MOST_HOOK_RUNS) {
      end(idle.getFirst());
    }
    sessions.changed();
  }

  /** Makes it the latest. */
  void touch(AgentRun run) {
    if (runs.remove(run)) {
      runs.add(run);
    }
  }

  /** It takes no more calls, but is remembered until its agent has gone, to refuse them. */
  void stop(AgentRun run) {
    run.stopped = true;
    run.cancel(_ -> true);
    Tile work = run.work();
    run.usable().forEach(run::release);
    if (work != null) {
      workPanes.leave(work);
    }
    sessions.changed();
  }

  void end(AgentRun run) {
    runs.remove(run);
    run.presence.forget();
    stop(run);
  }

  /** Keeps what an answer says about later steps. */
  void remember(AgentRun run, AgentCall call, Answer answer) {
    if (answer == Answer.ALWAYS && call.trustable()) {
      run.trusted.add(call.tool());
    } else if (answer == Answer.REJECT) {
      run.rejected.add(call.key());
      runs.stream()
          .filter(each -> each.project.equals(run.project))
          .forEach(each -> each.rejected.add(call.key()));
      disk.execute(() -> store(run.project, call.key()));
    }
  }

  private void store(Path project, String key) {
    try {
      rejections.add(project, key);
    } catch (IOException e) {
      String notice = "The rejection holds for this run only: " + Reasons.of(e);
      loop.execute(() -> people.tell(notice));
    }
  }

  void log(String what, Outcome outcome, Author author) {
    gate.controls().log(what, outcome, author);
  }

  /** Does work that may block, in order, and completes on the server's thread. */
  <T> CompletableFuture<T> onDisk(Callable<T> work) {
    var result = new CompletableFuture<T>();
    disk.execute(
        () -> {
          try {
            T value = work.call();
            loop.execute(() -> result.complete(value));
          } catch (Exception e) {
            loop.execute(() -> result.completeExceptionally(e));
          }
        });
    return result;
  }

  /** Follows panes that closed, agents that ended and people who left. */
  private void review() {
    reviewDue = false;
    workPanes.review();
    for (AgentRun run : all()) {
      if (run.origin == Origin.LAUNCHED && !run.presence.seen()) {
        end(run);
      } else if (!run.flights.isEmpty() && people.focus() == null) {
        List.copyOf(run.flights).forEach(Flight::leftAlone);
      }
    }
  }
}
