package dev.gatemux.agents.runbook;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.panes.hold.watched.ShellPrompt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Judges steps before any has run, each in the shell that those before it would leave: in their
 * folder, with their variables, and on the host that they log in to. It may read files.
 *
 * <p>A step is one batch for one shell, unless it logs in or out part-way: the lines after {@code
 * ssh db} are meant for {@code db}, and sent together they would run here once the session ended.
 */
public final class Forecast {
  /** The gate, asked about a runbook's commands. */
  @FunctionalInterface
  public interface Judge {
    Decision decide(String text, Surroundings place, @Nullable String doubt);
  }

  /** Commands that go to a shell together, and what the gate says of their {@link #text}. */
  public record Batch(List<Step.Part> commands, Decision decision) {
    public String text() {
      return commands.stream().map(Step.Part::text).collect(Collectors.joining("\n"));
    }

    /** The file's line on which a finding starts. */
    public int lineOf(Finding finding) {
      int offset = finding.span().start();
      for (Step.Part command : commands) {
        if (offset <= command.text().length()) {
          return command.lineAt(offset);
        }
        offset -= command.text().length() + 1;
      }
      return commands.getLast().line();
    }

    /** The command with the worst finding, or else the first. */
    public Step.Part guilty() {
      List<Finding> findings = decision.assessment().findings();
      int line = findings.isEmpty() ? commands.getFirst().line() : lineOf(findings.getFirst());
      return commands.stream().filter(each -> each.line() <= line).toList().getLast();
    }

    boolean logsOut() {
      return isLogOut(text());
    }
  }

  /** What the gate says of a step. */
  public record Outlook(List<Batch> batches) {
    /** The batch with the strictest verdict and, among those, the highest tier. */
    public Batch worst() {
      return batches.stream().max(Comparator.comparing(Batch::decision, STRICTNESS)).orElseThrow();
    }

    public Verdict verdict() {
      return worst().decision().verdict();
    }

    public Tier tier() {
      return batches.stream().map(each -> each.decision().tier()).reduce(Tier.SAFE, Tier::max);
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

  /** Takes on the variables and functions of commands that have run, but not their folder. */
  void recall(String commands) {
    Surroundings now = shells.pop();
    shells.push(classifier.after(commands, now).withFolder(now.folder()));
  }

  /** Judges the step that comes next, from this one of its commands on. */
  public Outlook next(Step step, int from) {
    String doubt = step.obstacle().orElse(null);
    List<Step.Part> commands = step.commands();
    List<Batch> batches = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    Surroundings start = shells.getFirst();
    for (int at = from; at < commands.size(); at++) {
      String text = Placeholders.masked(commands.get(at).text(), step.dialect());
      Decision alone = judge.decide(text, shells.getFirst(), doubt);
      texts.add(text);
      boolean otherShell = follow(text, alone);
      // Nothing after a syntax error is read, so what follows one is judged by itself.
      if (otherShell
          || alone.assessment().doubt() != null
          || at + 1 == commands.size()
          || isLogOut(commands.get(at + 1).text())) {
        Decision whole =
            texts.size() == 1 ? alone : judge.decide(String.join("\n", texts), start, doubt);
        batches.add(new Batch(commands.subList(at + 1 - texts.size(), at + 1), whole));
        texts.clear();
        start = shells.getFirst();
      }
    }
    return new Outlook(List.copyOf(batches));
  }

  /** Takes on what a command changes, and says whether another shell reads the next. */
  private boolean follow(String command, Decision decision) {
    if (isLogOut(command)) {
      if (shells.size() > 1) {
        shells.pop();
      }
      return true;
    }
    shells.push(classifier.after(command, shells.pop()));
    if (!ShellPrompt.follows(decision)) {
      return false;
    }
    List<String> logins = decision.assessment().logins();
    shells.push(logins.isEmpty() ? shells.getFirst() : Surroundings.remote(logins.getLast()));
    return true;
  }

  private static boolean isLogOut(String command) {
    return command.equals("exit") || command.equals("logout");
  }
}
