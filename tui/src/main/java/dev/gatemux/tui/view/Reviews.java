package dev.gatemux.tui.view;

import dev.gatemux.agents.checkpoint.AgentSession;
import dev.gatemux.agents.checkpoint.Checkpoints;
import dev.gatemux.agents.checkpoint.Review;
import dev.gatemux.agents.checkpoint.Undo;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.tui.dialog.ReviewDialog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** {@code :review}. Files are read and put back on a thread of their own. */
record Reviews(Views views, View view) {
  private interface Work {
    void run() throws IOException;
  }

  /** Starts at the last session in the focused pane's project, or else at the last of all. */
  void open() {
    Path folder = view.active().pane().folder();
    aside(
        () -> {
          List<AgentSession> all = sessions();
          if (all.isEmpty()) {
            views.loop().execute(() -> view.message(Checkpoints.NONE));
          } else {
            show(AgentSession.lastIn(folder, all).orElse(all.getFirst()), "");
          }
        });
  }

  private void show(AgentSession session, String said) throws IOException {
    List<AgentSession> all = sessions();
    int at = all.stream().map(AgentSession::id).toList().indexOf(session.id());
    Runnable next = () -> aside(() -> show(all.get((at + 1) % all.size()), ""));
    var offers =
        new ReviewDialog.Offers(
            said, paths -> submit(session, paths), all.size() > 1 ? next : null);
    ReviewDialog dialog = new ReviewDialog(checkpoints().review(session), offers);
    views.loop().execute(() -> view.open(dialog));
  }

  private void submit(AgentSession session, List<Path> paths) {
    Surroundings here =
        Surroundings.local(session.project().toString(), Variables.atLeast(view.environment()));
    Request request =
        Request.of(Undo.line(session, paths, false), Language.BASH, Author.TYPED, here)
            .withFloor(view.session().floor());
    var _ =
        views
            .gate()
            .submit(request, this::ask)
            .thenAccept(passage -> aside(() -> show(session, undo(passage, session, paths))));
  }

  private CompletableFuture<Answer> ask(Decision decision) {
    return CompletableFuture.completedFuture(decision).thenComposeAsync(view::ask, views.loop());
  }

  /** Returns how it went. The files are read afresh, since the gate may have asked for long. */
  private String undo(Passage passage, AgentSession session, List<Path> paths) throws IOException {
    if (!passage.released()) {
      boolean blocked = passage.outcome() == Outcome.BLOCKED;
      return passage.outcome().title()
          + ": "
          + (blocked ? passage.decision().reason() : "nothing was undone");
    }
    Review review = checkpoints().review(session);
    Undo.Result result = new Undo(review).run(review.within(paths), false);
    passage.exited(result.exitCode());
    return result.summary();
  }

  private void aside(Work work) {
    Thread.startVirtualThread(
        () -> {
          try {
            work.run();
          } catch (IOException e) {
            views.loop().execute(() -> view.message("cannot review: " + Reasons.of(e)));
          }
        });
  }

  private List<AgentSession> sessions() throws IOException {
    return checkpoints().list((_, _) -> {});
  }

  private Checkpoints checkpoints() {
    return new Checkpoints(views.verbs().folders().state());
  }
}
