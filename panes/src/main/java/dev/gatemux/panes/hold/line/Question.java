package dev.gatemux.panes.hold.line;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Decision;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A confirmation that holds its pane, or the notice of a block, which holds nothing. */
public final class Question {
  private final Decision decision;
  private final boolean blocked;
  private final List<Round.Target> targets;
  private final Consumer<Answer> reply;
  private @Nullable BackUp backUp;
  private @Nullable Details details;
  private @Nullable Consumer<String> edited;
  private boolean answered;

  /**
   * What goes with an agent's step. All of it is untrusted text.
   *
   * @param diff that of a write, or nothing
   * @param notes things to point out, such as that a config file changes
   */
  public record Details(String diff, List<String> notes) {
    public static final Details NONE = new Details("", List.of());
  }

  /**
   * The choice "Back up, then run".
   *
   * @param whole false if the line also destroys something that the backup will not hold
   */
  public record BackUp(boolean whole, Runnable choose) {}

  Question(Decision decision, boolean blocked, List<Round.Target> targets, Consumer<Answer> reply) {
    this.targets = targets;
    this.decision = decision;
    this.blocked = blocked;
    this.reply = reply;
  }

  public Decision decision() {
    return decision;
  }

  /** Whether the line is already refused, so that any answer only puts the notice away. */
  public boolean blocked() {
    return blocked;
  }

  /** The synchronized panes that share this question; none for a line of one pane. */
  public List<Round.Target> targets() {
    return targets;
  }

  /** Present where a backup makes sense. Choosing it is an answer. */
  public Optional<BackUp> backUp() {
    return Optional.ofNullable(backUp);
  }

  /** Present for an agent's step, which has the further answers. */
  public Optional<Details> details() {
    return Optional.ofNullable(details);
  }

  /** Whether it is about a command that {@link #edit} can replace. */
  public boolean editable() {
    return edited != null;
  }

  /**
   * Declines the step, and runs this text in its place as the person's own line. An unchanged text
   * is still the agent's, so it is no answer.
   */
  public void edit(String text) {
    if (!answered && edited != null && !text.strip().equals(decision.command().strip())) {
      edited.accept(text);
      answer(Answer.EDITED);
    }
  }

  void describe(@Nullable Details details, @Nullable Consumer<String> edited) {
    this.details = details;
    this.edited = edited;
  }

  boolean answered() {
    return answered;
  }

  void offerBackup(boolean whole, Runnable start) {
    Runnable choose =
        () -> {
          if (!answered) {
            answered = true;
            start.run();
          }
        };
    backUp = new BackUp(whole, choose);
  }

  /** Only the first answer counts. Call it on the event loop. */
  public void answer(Answer answer) {
    if (!answered) {
      answered = true;
      reply.accept(answer);
    }
  }
}
