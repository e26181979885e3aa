package dev.gatemux.gate.preview;

import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.risk.Assessment;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Works out a line's blast radius on this machine, on a thread of its own, by reading alone. */
public final class Preview {
  private final Thread thread;

  private Preview(Thread thread) {
    this.thread = thread;
  }

  /** Whether the line touches anything here that can be counted. This reads nothing. */
  public static boolean offers(Assessment assessment) {
    return assessment.effects().stream().anyMatch(effect -> Action.of(effect) != null)
        || GitCall.all(assessment).stream().anyMatch(GitLosses::covers);
  }

  /** Whether it pushes by force: {@code git push --dry-run} does not say which commits would go. */
  public static boolean pushes(Assessment assessment) {
    return GitCall.all(assessment).stream()
        .anyMatch(git -> git.verb().equals("push") && GitLosses.covers(git));
  }

  /**
   * Starts reading, and returns at once.
   *
   * @param folder names inside it are shown without it
   * @param environment the user's, by which git finds their settings
   * @param progress is called on the preview's thread, last with a radius that is done
   */
  public static Preview start(
      Assessment assessment,
      @Nullable String folder,
      Map<String, String> environment,
      Consumer<Radius> progress) {
    Runnable work = () -> read(assessment, folder, environment, new Sheet(progress));
    return new Preview(Thread.ofPlatform().daemon().name("preview").start(work));
  }

  /** Returns at once; the walk stops at its next file, and any git that it started is ended. */
  public void cancel() {
    thread.interrupt();
  }

  private static void read(
      Assessment assessment,
      @Nullable String folder,
      Map<String, String> environment,
      Sheet sheet) {
    try {
      for (GitCall git : GitCall.all(assessment)) {
        GitLosses.add(git, folder, environment, sheet);
      }
      new FileLosses(assessment, folder, environment, sheet).add();
    } catch (InterruptedIOException cancelled) {
      return;
    } catch (IOException e) {
      sheet.note("The preview stopped: " + Reasons.of(e));
    } catch (RuntimeException e) {
      sheet.note("The preview failed: " + e);
    }
    sheet.pass(true);
  }
}
