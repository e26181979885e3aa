package dev.gatemux.tui.view;

import dev.gatemux.agents.run.Proposal;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Controls;
import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.panes.hold.line.Question;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.dialog.Approval;
import dev.gatemux.tui.dialog.Confirmation;
import dev.gatemux.tui.dialog.Guarded;
import dev.gatemux.tui.dialog.PlanDialog;
import dev.gatemux.tui.dialog.StepPrompt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The gate's questions as one client shows them. Panes and the gate own the questions; a dialog is
 * made when one comes into sight and dropped when it leaves, so each client waits out its own
 * pause, and an answer at one client closes the dialog at all.
 */
final class Questions {
  private final Views views;
  private final View view;
  private final SyncQuestion sync;
  private final Map<Tile, InPane> inPanes = new HashMap<>();
  private final Map<Tile, Planned> plans = new HashMap<>();
  private final Deque<Asked> asked = new ArrayDeque<>();
  private @Nullable Loosening loosening;

  private record InPane(Question question, Guarded dialog, Survey survey) {}

  private record Planned(Proposal plan, Guarded dialog) {}

  private record Asked(CompletableFuture<Answer> answer, Confirmation dialog) {}

  private record Loosening(Controls.Loosening request, Approval dialog) {}

  Questions(Views views, View view) {
    this.views = views;
    this.view = view;
    sync = new SyncQuestion(views, view);
  }

  /** The dialog of a pane in sight, if it has a question. */
  @Nullable Guarded in(Tile tile) {
    try {
      return dialogOf(tile);
    } catch (RuntimeException | Error fault) {
      // A question that cannot be shown can only be declined, and not while its window is drawn.
      Optional<Question> question = tile.pane().question();
      Optional<Proposal> plan = Optional.ofNullable(views.plan(tile));
      views
          .loop()
          .execute(
              () -> {
                question.ifPresent(unseen -> unseen.answer(Answer.CANCEL));
                plan.ifPresent(Proposal::cancel);
                view.failed("A dialog", fault);
              });
      return null;
    }
  }

  private @Nullable Guarded dialogOf(Tile tile) {
    Question question = tile.pane().question().orElse(null);
    // The notice of a block holds nothing, and must not hide a plan.
    Proposal plan = question == null || question.blocked() ? views.plan(tile) : null;
    if (plan != null) {
      drop(tile);
      return show(tile, plan);
    }
    plans.remove(tile);
    if (question != null && !question.targets().isEmpty()) {
      drop(tile);
      return sync.in(tile, question);
    }
    InPane shown = inPanes.get(tile);
    if (shown != null && !shown.question().equals(question)) {
      drop(tile);
      shown = null;
    }
    if (shown == null && question != null) {
      shown = show(tile.pane(), question);
      inPanes.put(tile, shown);
    }
    return shown == null || shown.dialog().closed() ? null : shown.dialog();
  }

  /** Drops the dialogs of panes that are out of sight. */
  void keepOnly(List<Tile> visible) {
    sync.keepOnly(visible);
    plans.keySet().retainAll(visible);
    for (Tile tile : List.copyOf(inPanes.keySet())) {
      if (!visible.contains(tile)) {
        drop(tile);
      }
    }
  }

  private void drop(Tile tile) {
    InPane shown = inPanes.remove(tile);
    if (shown != null) {
      shown.survey().stop();
    }
  }

  /** The question that belongs to no pane, if there is one that this client may answer. */
  @Nullable Guarded general() {
    while (!asked.isEmpty() && asked.getFirst().answer().isDone()) {
      asked.removeFirst();
    }
    if (!asked.isEmpty()) {
      return asked.getFirst().dialog();
    }
    Controls.Loosening request = views.gate().controls().waiting().orElse(null);
    if (request == null || view.readOnly()) {
      loosening = null;
      return null;
    }
    if (loosening == null || !loosening.request().equals(request)) {
      Approval dialog =
          new Approval(request.question(), yes -> settle(request, yes), views.nanoTime());
      loosening = new Loosening(request, dialog);
    }
    return loosening.dialog();
  }

  CompletableFuture<Answer> ask(Decision decision) {
    if (view.closed() || view.readOnly()) {
      return CompletableFuture.completedFuture(Answer.CANCEL);
    }
    CompletableFuture<Answer> answer = new CompletableFuture<>();
    Survey survey = new Survey(views.loop(), view, view.active().pane(), decision);
    var offers =
        new Confirmation.Offers(
            user(decision, List.of()), answer::complete, null, survey.offered());
    Confirmation dialog = new Confirmation(decision, offers, views.nanoTime());
    survey.fill(dialog);
    asked.add(new Asked(answer, dialog));
    var _ =
        answer.whenCompleteAsync(
            (_, _) -> {
              survey.stop();
              view.redraw(true);
            },
            views.loop());
    view.redraw(true);
    return answer;
  }

  void close() {
    keepOnly(List.of());
    while (!asked.isEmpty()) {
      asked.removeFirst().answer().complete(Answer.CANCEL);
    }
  }

  private @Nullable Guarded show(Tile tile, Proposal plan) {
    Planned shown = plans.get(tile);
    if (shown == null || !shown.plan().equals(plan)) {
      var answers = new PlanDialog.Answers(plan::accept, plan::revise, plan::cancel);
      shown =
          new Planned(plan, new PlanDialog(plan.agent(), plan.text(), answers, views.nanoTime()));
      plans.put(tile, shown);
    }
    return shown.dialog().closed() ? null : shown.dialog();
  }

  private InPane show(Pane pane, Question question) {
    Decision decision = question.decision();
    Survey survey = new Survey(views.loop(), view, pane, decision);
    String user = user(decision, pane.destinations());
    Question.Details step = question.details().orElse(null);
    if (step != null) {
      Consumer<String> edit = question.editable() ? question::edit : null;
      var offers =
          new StepPrompt.Offers(
              user, step.diff(), step.notes(), question::answer, edit, survey.offered());
      StepPrompt prompt = new StepPrompt(decision, offers, views.nanoTime());
      survey.fill(prompt);
      return new InPane(question, prompt, survey);
    }
    Consumer<String> safer =
        command -> {
          question.answer(Answer.CANCEL);
          pane.place(command);
        };
    var offers = new Confirmation.Offers(user, question::answer, safer, survey.offered());
    Confirmation dialog = new Confirmation(decision, offers, views.nanoTime());
    question.backUp().ifPresent(dialog::offer);
    survey.fill(dialog);
    return new InPane(question, dialog, survey);
  }

  /** A remote user is the one in {@code user@host}, or else the one that the gate looked up. */
  private static @Nullable String user(Decision decision, List<Destination> hops) {
    String host = decision.host();
    if (host == null) {
      return hops.isEmpty() ? System.getProperty("user.name") : null;
    }
    List<String> words = new ArrayList<>();
    decision.assessment().invocations().forEach(call -> words.addAll(call.argv()));
    hops.forEach(hop -> words.addAll(hop.argv()));
    for (String word : words) {
      int at = (word + ":").indexOf("@" + host + ":");
      if (at > 0) {
        return word.substring(word.lastIndexOf('/', at) + 1, at);
      }
    }
    return decision.user();
  }

  private static void settle(Controls.Loosening request, boolean approved) {
    if (approved) {
      request.approve();
    } else {
      request.refuse();
    }
  }
}
