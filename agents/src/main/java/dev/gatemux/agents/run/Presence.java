package dev.gatemux.agents.run;

import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.pty.ExitWatch;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Whether an agent is still there: while its process lives, or else for a while after a call. */
final class Presence {
  private static final Duration AFTER_LAST_CALL = Duration.ofMinutes(15);

  private final EventLoop loop;
  private final Runnable gone;
  private int process;
  private @Nullable ExitWatch exit;
  private EventLoop.@Nullable Timer quiet;

  Presence(EventLoop loop, Runnable gone) {
    this.loop = loop;
    this.gone = gone;
  }

  /** Notes a call from the agent with that process id, or 0 if that is not known. */
  void called(int by) {
    if (by != 0 && by == process) {
      return;
    }
    forget();
    if (by == 0) {
      quiet = loop.schedule(AFTER_LAST_CALL, this::left);
      return;
    }
    try {
      exit = new ExitWatch(loop, by, this::left);
      process = by;
    } catch (IOException endedAlready) {
      gone.run();
    }
  }

  boolean seen() {
    return exit != null || quiet != null;
  }

  /** The agent's process while it lives, so never an id that another has taken since; or 0. */
  int process() {
    return process;
  }

  void forget() {
    if (exit != null) {
      exit.cancel();
    }
    if (quiet != null) {
      quiet.cancel();
    }
    exit = null;
    quiet = null;
    process = 0;
  }

  private void left() {
    forget();
    gone.run();
  }
}
