package dev.gatemux.panes.hold.line;

import dev.gatemux.gate.backup.Backup;
import dev.gatemux.gate.backup.Backups;
import dev.gatemux.gate.backup.Plan;
import dev.gatemux.gate.backup.Saving;
import dev.gatemux.gate.config.ConfigException;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Check;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.os.EventLoop;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One "Back up, then run". The original's question stays open at the gate all the while, and is
 * answered yes only once the backup, a command with a passage of its own, has exited 0. So the
 * original has one row, after the backup's, and Dry Run is read last of all.
 *
 * <p>A copy is made on a thread while the shell still holds the original. A typed backup needs the
 * prompt, so the original leaves it and is entered again afterwards.
 */
final class BackupFirst {
  private static final int FAILED = 1;
  private static final int INTERRUPTED = 130;

  /** The line that waits: its question at the gate, and what the gate will make of it. */
  record Original(
      Request request,
      Decision decision,
      CompletableFuture<Answer> answer,
      CompletableFuture<Passage> passage) {}

  /** Work for a thread. It gives the words for its success. */
  private interface Job {
    String run(Backups backups) throws IOException;
  }

  private final EventLoop loop;
  private final Checkpoint checkpoint;
  private final Checkpoint.Listener listener;
  private final Original original;
  private final Plan plan;
  private final Errand errand;
  private @Nullable Passage own;
  private @Nullable Thread worker;
  private boolean backedUp;
  private boolean over;

  BackupFirst(
      EventLoop loop,
      Checkpoint checkpoint,
      Checkpoint.Listener listener,
      Original original,
      Plan plan) {
    this.loop = loop;
    this.checkpoint = checkpoint;
    this.listener = listener;
    this.original = original;
    this.plan = plan;
    errand = new Errand(loop, listener.prompt(), original.request(), this::fail);
  }

  /** Whether the original still stands at its prompt, so that no key reaches the shell. */
  boolean holdsLine() {
    return !over && (own == null || plan instanceof Plan.Copy);
  }

  boolean over() {
    return over;
  }

  void output() {
    errand.output();
  }

  void start() {
    Request line = original.request();
    Request backup =
        Request.of(plan.command(), line.language(), line.author(), line.surroundings())
            .withHosts(line.hosts());
    var _ =
        checkpoint
            .passAside(backup, this::ask)
            .whenCompleteAsync((passage, _) -> judged(passage), loop);
  }

  /** Takes the hold's next line if it is one of ours. Any other ends the backup. */
  boolean takes(Request request, Checkpoint.Outcomes outcomes) {
    String text = request.text().strip();
    if (!over && backedUp && text.equals(original.request().text().strip())) {
      checkpoint.takeUp(original.passage(), outcomes);
      release();
      return true;
    }
    if (!over && own != null && text.equals(plan.command())) {
      outcomes.released(own);
      return true;
    }
    fail("another line was entered");
    return false;
  }

  /** Declines the original, and says why. */
  void fail(String why) {
    if (!over) {
      end(Answer.CANCEL);
      String what = backedUp ? "The backup is made, but " + why : "The backup failed: " + why;
      String notice = Visible.text("The command did not run. " + what);
      // After the refusal, whose own notice would cover this one.
      var _ = original.passage().thenRunAsync(() -> listener.notice(notice), loop);
    }
  }

  /** The key that chose the backup answers for it, unless more than the profile objects to it. */
  private CompletableFuture<Answer> ask(Decision decision) {
    boolean routine =
        original.decision().dialogTier().max(Tier.CAUTION).atLeast(decision.dialogTier())
            && decision.steps().stream()
                .allMatch(step -> step.verdict() == Verdict.RUN || step.check() == Check.PROFILE);
    CompletableFuture<Answer> answer = new CompletableFuture<>();
    loop.execute(
        () -> {
          if (over || routine) {
            answer.complete(over ? Answer.CANCEL : Answer.RUN);
          } else {
            checkpoint.show(decision, answer::complete);
          }
        });
    return answer;
  }

  private void judged(@Nullable Passage passage) {
    if (over) {
      return;
    }
    if (passage != null && passage.outcome() == Outcome.DRY_RUN) {
      end(Answer.DRY_RUN);
    } else if (passage == null || !passage.released()) {
      boolean blocked = passage != null && passage.outcome() == Outcome.BLOCKED;
      fail(passage != null && blocked ? passage.decision().reason() : "it was declined");
    } else {
      own = passage;
      switch (plan) {
        case Plan.Copy copy -> copy(copy, passage);
        case Plan.Typed typed -> type(typed, passage);
      }
    }
  }

  private void copy(Plan.Copy copy, Passage passage) {
    Consumer<String> progress =
        sentence ->
            loop.execute(
                () -> {
                  if (!over) {
                    listener.notice(sentence + " · Ctrl-C stops");
                  }
                });
    Map<String, String> environment = listener.environment();
    work(
        backups -> {
          try {
            Backup backup =
                new Saving(backups, environment, progress)
                    .save(copy.source(), original.request().text(), folder());
            passage.exited(0);
            var _ =
                original
                    .passage()
                    .thenCompose(Passage::exit)
                    .thenRun(() -> noteEnd(backups, backup.id()));
            return backup.holds() + " · gatemux undo restore " + backup.id();
          } catch (IOException e) {
            passage.exited(FAILED);
            throw e;
          }
        },
        this::release);
  }

  private static void noteEnd(Backups backups, String id) {
    Instant now = Instant.now();
    Thread.startVirtualThread(
        () -> {
          try {
            backups.lineEnded(id, now);
          } catch (IOException e) {
            // Without the note, a restore takes every change for newer work, and asks.
          }
        });
  }

  private void type(Plan.Typed typed, Passage passage) {
    checkpoint.setAside();
    Job note =
        backups -> {
          String line = original.request().text();
          backups.note(
              new Backup(
                  typed.id(),
                  Instant.now(),
                  line,
                  folder(),
                  typed.holds(),
                  false,
                  typed.elsewhere()));
          return typed.holds() + " · gatemux undo restore " + typed.id();
        };
    errand.run(
        typed.command(),
        typed.report(),
        code -> {
          passage.exited(code);
          if (code == 0) {
            work(note, errand::enterOriginal);
          } else {
            fail("its exit code was " + code);
          }
        });
  }

  private void work(Job job, Runnable then) {
    Map<String, String> environment = listener.environment();
    Runnable work =
        () -> {
          try {
            String made = job.run(new Backups(Folders.of(environment).state()));
            loop.execute(() -> succeed(made, then));
          } catch (IOException e) {
            loop.execute(() -> fail(Reasons.of(e)));
          } catch (ConfigException e) {
            loop.execute(() -> fail(String.valueOf(e.getMessage())));
          } catch (RuntimeException | OutOfMemoryError e) {
            loop.execute(() -> fail(e.toString()));
          }
        };
    worker = Thread.ofPlatform().daemon().name("backup").start(work);
  }

  private void succeed(String made, Runnable then) {
    worker = null;
    if (!over) {
      backedUp = true;
      listener.notice(Visible.text("Backed up " + made));
      then.run();
    }
  }

  private void release() {
    var _ =
        original
            .passage()
            .thenAcceptAsync(
                passage -> {
                  if (passage.outcome() == Outcome.DRY_RUN) {
                    listener.prompt().place(original.request().text().strip());
                  }
                },
                loop);
    end(Answer.RUN);
  }

  private void end(Answer answer) {
    over = true;
    errand.cancel();
    if (worker != null) {
      worker.interrupt();
      if (own != null) {
        own.exited(INTERRUPTED);
      }
    }
    original.answer().complete(answer);
  }

  private String folder() {
    return Objects.requireNonNullElse(original.decision().folder(), "");
  }
}
