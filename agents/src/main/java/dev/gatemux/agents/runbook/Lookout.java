package dev.gatemux.agents.runbook;

import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.pane.Pane;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Keeps the steps that lie ahead judged for the pane as it is now. Hundreds of steps would hold up
 * other panes' lines on the gate's thread, so each round has a thread of its own.
 */
final class Lookout {
  private final EventLoop loop;
  private final Gate gate;
  private final Pane pane;
  private final Supplier<List<Progress>> ahead;
  private final Runnable heard;
  private final List<Ran> history = new ArrayList<>();
  private List<Object> judgedFor = List.of();
  private boolean busy;

  private record Ran(List<Destination> hosts, String text) {}

  private record Left(Progress progress, int from) {}

  Lookout(EventLoop loop, Gate gate, Pane pane, Supplier<List<Progress>> ahead, Runnable heard) {
    this.loop = loop;
    this.gate = gate;
    this.pane = pane;
    this.ahead = ahead;
    this.heard = heard;
  }

  /**
   * Notes commands that have succeeded. A waiting shell does not tell of the variables they set.
   */
  void ran(List<Destination> hosts, String text) {
    history.add(new Ran(hosts, text));
  }

  /** Whether the outlooks are those of the steps and the pane as they are now. */
  boolean upToDate() {
    look();
    return !busy;
  }

  /** Judges again if anything that a verdict rests on may be different. */
  void look() {
    if (busy) {
      return;
    }
    Request prompt = pane.steps().whereabouts();
    List<Left> left = ahead.get().stream().map(step -> new Left(step, step.finished())).toList();
    List<Object> now =
        List.of(
            left,
            prompt.hosts(),
            prompt.floor(),
            String.valueOf(prompt.surroundings().folder()),
            pane.lastDecision(),
            gate.controls().profile(),
            gate.controls().policy());
    if (left.isEmpty() || now.equals(judgedFor)) {
      return;
    }
    judgedFor = now;
    busy = true;
    List<String> done =
        history.stream().filter(ran -> ran.hosts().equals(prompt.hosts())).map(Ran::text).toList();
    CompletableFuture<List<Forecast.Outlook>> round =
        CompletableFuture.supplyAsync(
            () -> judge(prompt, done, left),
            task -> Thread.ofPlatform().daemon().name("runbook").start(task));
    var _ = round.thenAcceptAsync(outlooks -> take(left, outlooks), loop);
  }

  /** What the gate would be asked if this text were run at that prompt. */
  static Request request(Request prompt, String text, Surroundings place) {
    // A block that fish cannot read goes to bash.
    Language language = prompt.language() == Language.ZSH ? Language.ZSH : Language.BASH;
    return Request.of(text, language, Author.RUNBOOK, place)
        .withHosts(prompt.hosts())
        .withFloor(prompt.floor());
  }

  private List<Forecast.Outlook> judge(Request prompt, List<String> done, List<Left> left) {
    Forecast forecast =
        new Forecast(
            (text, place, doubt) -> gate.decide(request(prompt, text, place).withDoubt(doubt)),
            prompt.surroundings());
    done.forEach(forecast::recall);
    List<Forecast.Outlook> outlooks = new ArrayList<>();
    for (Left each : left) {
      outlooks.add(forecast.next(each.progress().step(), each.from()));
    }
    return outlooks;
  }

  private void take(List<Left> left, List<Forecast.Outlook> outlooks) {
    for (int at = 0; at < left.size(); at++) {
      left.get(at).progress().setOutlook(outlooks.get(at));
    }
    busy = false;
    heard.run();
  }
}
