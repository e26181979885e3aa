package dev.gatemux.tui.verbs;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Asker;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes whatever a verb would execute through the gate. Nothing here runs anything.
 *
 * <p>A key binding keeps the decisions that let its shell commands through, and is not asked about
 * again. Each press is still compared with that decision, because a format in the command, the
 * files or the profile may have changed: anything worse is a new question. A press is logged unless
 * it is Safe, as are the probes that some bindings run at every move between panes.
 */
final class Clearance {
  static final int NOT_CONFIRMED = 10;
  static final int BLOCKED = 20;

  /** Leave to run a command, unless Dry Run is on; {@code exited} logs how it ended. */
  record Leave(boolean run, IntConsumer exited) {
    static final Leave UNLOGGED = new Leave(true, _ -> {});
  }

  private Clearance() {}

  static Request request(
      String text, String shell, Path folder, Map<String, String> variables, Profile floor) {
    Language language =
        shell.endsWith("zsh")
            ? Language.ZSH
            : shell.endsWith("fish") ? Language.FISH : Language.BASH;
    var surroundings = Surroundings.local(folder.toString(), Variables.exactly(variables));
    return Request.of(text, language, Author.SCRIPT, surroundings).withFloor(floor);
  }

  /**
   * Goes on with leave to run, or refuses the verb.
   *
   * @param written the command before its formats were expanded
   * @param near the pane whose client is best asked
   */
  static void pass(
      Call call, String written, Request request, @Nullable Tile near, Call.Then<Leave> then) {
    Binding binding = call.run().binding();
    Decision approved = binding == null ? null : binding.approvals().get(written);
    if (approved == null) {
      submit(call, binding, written, request, near, then);
      return;
    }
    call.after(
        call.server().gate().decideLater(request),
        now -> {
          if (call.server().gate().controls().dryRun() || isWorse(now, approved)) {
            submit(call, binding, written, request, near, then);
          } else if (now.tier() == Tier.SAFE) {
            then.accept(Leave.UNLOGGED);
          } else {
            Asker again =
                last ->
                    isWorse(last, approved)
                        ? asker(call, near).ask(last)
                        : CompletableFuture.completedFuture(Answer.RUN);
            conclude(call, null, written, call.server().gate().submit(request, again), near, then);
          }
        });
  }

  private static boolean isWorse(Decision now, Decision approved) {
    return now.verdict().stricterThan(approved.verdict())
        || now.tier().compareTo(approved.tier()) > 0;
  }

  /** Judges afresh; a binding, if one is given, keeps the decision. */
  static void submit(
      Call call,
      @Nullable Binding binding,
      String written,
      Request request,
      @Nullable Tile near,
      Call.Then<Leave> then) {
    var passed = call.server().gate().submit(request, asker(call, near));
    conclude(call, binding, written, passed, near, then);
  }

  /** Judges a command for a binding that is being made, which keeps the decision. */
  static void approve(
      Call call,
      Binding binding,
      String written,
      Request request,
      @Nullable Tile near,
      Call.Then<Leave> then) {
    var passed = call.server().gate().approve("bind " + binding.key(), request, asker(call, near));
    conclude(call, binding, written, passed, near, then);
  }

  private static Asker asker(Call call, @Nullable Tile near) {
    return decision ->
        CompletableFuture.completedFuture(decision)
            .thenComposeAsync(asked -> ask(call, near, asked), call.server().loop());
  }

  private static void conclude(
      Call call,
      @Nullable Binding binding,
      String written,
      CompletableFuture<Passage> passed,
      @Nullable Tile near,
      Call.Then<Leave> then) {
    call.after(
        passed,
        passage -> {
          check(call, passage.outcome(), passage.decision(), near);
          if (binding != null && passage.released()) {
            binding.approvals().put(written, passage.decision());
          }
          then.accept(new Leave(passage.released(), passage::exited));
        });
  }

  /** Refuses the verb for a line that was blocked or not confirmed, and notes a dry run. */
  static void check(Call call, Outcome outcome, Decision decision, @Nullable Tile near) {
    String command = Visible.text(decision.command());
    String reason = Visible.text(decision.reason());
    switch (outcome) {
      case RAN, CONFIRMED -> {}
      case DRY_RUN -> call.run().warn(outcome.title() + ": " + command);
      case BLOCKED -> throw new VerbException(BLOCKED, "Blocked: " + command + " (" + reason + ")");
      case DECLINED, UNANSWERED ->
          throw new VerbException(
              NOT_CONFIRMED,
              call.server().clients().toAsk(near) == null
                  ? "Not run, as nobody is attached to confirm it: " + command + " (" + reason + ")"
                  : outcome.title() + ": " + command);
    }
  }

  private static CompletableFuture<Answer> ask(Call call, @Nullable Tile near, Decision decision) {
    Viewer own = call.run().viewer();
    Viewer viewer = own != null && !own.readOnly() ? own : call.server().clients().toAsk(near);
    if (viewer == null) {
      return CompletableFuture.completedFuture(Answer.CANCEL);
    }
    CompletableFuture<Answer> answer = viewer.ask(decision);
    call.run().whenAbandoned(() -> answer.complete(Answer.CANCEL));
    return answer;
  }
}
