package dev.gatemux.agents.runbook;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Tier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Judges steps before any has run, each in the shell that those before it would leave: in their
 * folder, with their variables, and on the host that they log in to. It may read files.
 */
public final class Forecast {
  /** The gate, asked about a runbook's command. */
  @FunctionalInterface
  public interface Judge {
    Decision decide(String command, Surroundings place, @Nullable String doubt);
  }

  /** A command and what the gate says of it. The decision's spans fit the command's text. */
  public record Judged(Step.Part command, Decision decision) {}

  /** What the gate says of a step. */
  public record Outlook(List<Judged> commands) {
    /** The command with the strictest verdict and, among those, the highest tier. */
    public Judged worst() {
      return commands.stream()
          .max(Comparator.comparing(Judged::decision, STRICTNESS))
          .orElseThrow();
    }

    public Verdict verdict() {
      return worst().decision().verdict();
    }

    public Tier tier() {
      return commands.stream().map(each -> each.decision().tier()).reduce(Tier.SAFE, Tier::max);
    }
  }

  private static final Comparator<Decision> STRICTNESS =
      Comparator.comparing(Decision::verdict).thenComparing(Decision::tier);

  private final Classifier classifier = new Classifier();
  private final Judge judge;

  /** The shells that are open, the innermost first. */
  private final Deque<Surroundings> shells = new ArrayDeque<>();

  public Forecast(Judge judge, Surroundings start) {
    this.judge = judge;
    shells.push(start);
  }

  /** Judges the step that comes next, from this one of its commands on. */
  public Outlook next(Step step, int from) {
    String doubt = step.obstacle().orElse(null);
    List<Judged> judged = new ArrayList<>();
    for (Step.Part command : step.commands().stream().skip(from).toList()) {
      String text = Placeholders.masked(command.text(), step.dialect());
      Decision decision = judge.decide(text, shells.getFirst(), doubt);
      judged.add(new Judged(command, decision));
      follow(text, decision);
    }
    return new Outlook(List.copyOf(judged));
  }

  private void follow(String command, Decision decision) {
    if (shells.size() > 1 && (command.equals("exit") || command.equals("logout"))) {
      shells.pop();
      return;
    }
    shells.push(classifier.after(command, shells.pop()));
    List<String> logins = decision.assessment().logins();
    if (!logins.isEmpty()) {
      shells.push(Surroundings.remote(logins.getLast()));
    }
  }
}
