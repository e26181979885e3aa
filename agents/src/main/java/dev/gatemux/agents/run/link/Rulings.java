package dev.gatemux.agents.run.link;

import dev.gatemux.agents.run.link.Reply.Ruling;
import dev.gatemux.agents.run.link.Reply.Ruling.Result;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Verdict;
import org.jspecify.annotations.Nullable;

/** Puts what the gate did with a step into words for the agent. */
public final class Rulings {
  private Rulings() {}

  public static Ruling of(Passage passage) {
    return of(passage, null);
  }

  /** {@code edited} is the person's own version of the step, if the passage is that of one. */
  public static Ruling of(Passage passage, @Nullable String edited) {
    Decision decision = passage.decision();
    String check = decision.decidedBy().title();
    String reason = sentence(decision.reason());
    String asked = "The check \"" + check + "\" asks for approval: " + reason;
    return switch (passage.outcome()) {
      case RAN -> new Ruling(Result.ALLOWED, check, "No check objected.", edited);
      case CONFIRMED -> new Ruling(Result.APPROVED, check, "A person approved it.", edited);
      case BLOCKED -> {
        String why = "Blocked by the check \"" + check + "\": " + reason + " Nothing was done.";
        yield new Ruling(Result.BLOCKED, check, why, edited);
      }
      case DRY_RUN -> {
        String why = "Dry Run is on, so this step was recorded and not executed.";
        yield new Ruling(Result.DRY_RUN, "Dry Run", why, edited);
      }
      case DECLINED -> {
        String how = declined(passage.answer().orElse(Answer.CANCEL));
        String why = "Declined: " + how + ". Nothing was done.";
        boolean hadToAsk = decision.verdict() == Verdict.CONFIRM;
        yield new Ruling(Result.DECLINED, check, hadToAsk ? why + " " + asked : why, edited);
      }
      case UNANSWERED ->
          new Ruling(
              Result.NOBODY_TO_ASK, check, asked + " Nobody is attached to gatemux.", edited);
    };
  }

  private static String declined(Answer answer) {
    return switch (answer) {
      case SKIP -> "the person skipped this step";
      case REJECT -> "the person rejected this from now on in this project, so do not try it again";
      case EDITED -> "the person took the step over to edit it";
      case TIMED_OUT -> "it timed out while it waited";
      case NOBODY ->
          "nobody is attached to gatemux. Ask the user to attach and approve it there, or to do it";
      case WITHDRAWN -> "the call was cancelled";
      case CLOSED -> "its pane closed, its run was stopped, or other work took its place";
      default -> "the person said no";
    };
  }

  private static String sentence(String reason) {
    return reason.endsWith(".") ? reason : reason + ".";
  }
}
