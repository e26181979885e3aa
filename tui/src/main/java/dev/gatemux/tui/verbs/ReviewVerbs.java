package dev.gatemux.tui.verbs;

import dev.gatemux.audit.Approvals;
import dev.gatemux.audit.LogFolder;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Verbs that look back at what agents did. From a shell, both work without the server. */
final class ReviewVerbs {
  private static final int MOST_LINES = 1000;

  private ReviewVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb("review", "", "See and undo what an agent's session changed", ReviewVerbs::review),
        new Verb(
            "approvals",
            "[clear]",
            "Show this project's approvals, or forget trust and rejections",
            ReviewVerbs::approvals));
  }

  /** Opened by a program, it would take what a person types for their pane as an undo. */
  private static void review(Call call) {
    GateVerbs.requirePerson(
        call, "The review opens only at the command prompt; see gatemux review");
    call.viewer('t').open(Viewer.Panel.REVIEW);
  }

  private static void approvals(Call call) {
    if (call.operands().equals(List.of("clear"))) {
      AgentVerbs.clearApprovals(call);
      return;
    }
    if (!call.operands().isEmpty()) {
      throw new VerbException(2, "usage: approvals [clear]");
    }
    Path folder = call.tile().pane().folder();
    LogFolder log = new LogFolder(call.server().folders().state());
    call.after(
        CompletableFuture.supplyAsync(() -> newest(log, folder), Thread::startVirtualThread),
        lines -> lines.forEach(call::print));
  }

  private static List<String> newest(LogFolder log, Path folder) {
    Deque<String> lines = new ArrayDeque<>();
    try {
      Approvals.read(
          log,
          folder,
          line -> {
            lines.addFirst(line);
            if (lines.size() > MOST_LINES) {
              lines.removeLast();
            }
          });
    } catch (IOException e) {
      throw new CompletionException(e);
    }
    if (lines.size() == MOST_LINES) {
      lines.addLast("For older lines, run gatemux approvals");
    }
    return lines.isEmpty() ? List.of("No approvals in " + folder) : List.copyOf(lines);
  }
}
