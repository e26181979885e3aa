package dev.gatemux.tui.verbs;

import dev.gatemux.tui.verbs.syntax.VerbException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs commands to their end and tells the caller: as a result, and on screen if attached. */
final class Report {
  /** What a client that may only watch can still do. */
  private static final List<String> READ_ONLY = List.of("detach-client", "switch-client");

  private Report() {}

  /** Cancelling the future drops the commands that have not started. */
  static CompletableFuture<Result> of(Run run, Supplier<List<Command>> reader) {
    CompletableFuture<Void> finished;
    try {
      List<Command> commands = reader.get();
      if (run.caller() instanceof Viewer viewer
          && viewer.readOnly()
          && !commands.stream().allMatch(each -> READ_ONLY.contains(each.verb().name()))) {
        throw new VerbException("client is read-only");
      }
      finished = run.start(commands);
    } catch (VerbException e) {
      finished = CompletableFuture.failedFuture(e);
    }
    CompletableFuture<Result> result = finished.handle((_, failure) -> conclude(run, failure));
    var _ =
        result.whenComplete(
            (_, _) -> {
              if (result.isCancelled()) {
                run.result().abandoned().complete(null);
              }
            });
    return result;
  }

  /** Puts a failure into the run's result. A fault of ours goes to the server's log too. */
  static void record(Run run, Throwable thrown) {
    Throwable failure = Call.unwrap(thrown);
    if (failure instanceof CancellationException) {
      return;
    }
    if (failure instanceof VerbException refusal) {
      run.result().exit(refusal.exit());
      if (!refusal.reason().isEmpty()) {
        run.warn(refusal.reason());
      }
      return;
    }
    run.result().exit(1);
    run.warn("internal error: " + failure);
    run.server().loop().report(failure);
  }

  private static Result conclude(Run run, @Nullable Throwable failure) {
    if (failure != null) {
      record(run, failure);
    }
    Result result = run.result();
    Viewer viewer = run.viewer();
    if (viewer != null) {
      List<String> lines = (result.text() + result.errors()).lines().toList();
      if (lines.size() == 1 && result.text().isEmpty()) {
        viewer.message(lines.getFirst());
      } else if (!lines.isEmpty()) {
        viewer.showText(lines);
      }
    }
    return result;
  }
}
