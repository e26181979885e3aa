package dev.gatemux.panes.hold;

import dev.gatemux.gate.passage.Gate;
import dev.gatemux.panes.hold.exact.ExactHold;
import dev.gatemux.panes.hold.watched.WatchedHold;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.pty.Pty;
import dev.gatemux.panes.pty.Running;
import dev.gatemux.panes.vt.Terminal;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who would read a pane's keys now, and so which hold applies and which host the pane is on. */
final class Situation {
  /** Long enough for a quick command to end, or for a slow one to show what it is. */
  private static final long SETTLE = Duration.ofMillis(150).toNanos();

  /** The same while nothing but the shell itself has run yet, as on a loaded machine. */
  private static final long SETTLE_IN_SHELL = Duration.ofSeconds(1).toNanos();

  private static final long SETTLE_AT_START = Duration.ofSeconds(10).toNanos();

  private final Pty pty;
  private final Terminal terminal;
  private final @Nullable ExactHold exact;
  private final WatchedHold watched;
  private final Foreground foreground;
  private final Hosts hosts;
  private final Runnable changed;
  private HoldState state = HoldState.WATCHED;
  private @Nullable Running leader;
  private boolean unsettled = true;
  private long unsettledAt = System.nanoTime();
  private long outputAt = unsettledAt;

  Situation(
      EventLoop loop,
      Gate gate,
      Pty pty,
      Terminal terminal,
      @Nullable ExactHold exact,
      WatchedHold watched,
      Runnable changed) {
    this.pty = pty;
    this.terminal = terminal;
    this.exact = exact;
    this.watched = watched;
    this.changed = changed;
    hosts = new Hosts(loop, gate, changed);
    foreground = new Foreground(loop, pty.pid(), this::refresh);
    foreground.stir();
  }

  HoldState state() {
    return state;
  }

  Hosts hosts() {
    return hosts;
  }

  @Nullable Running leader() {
    return leader;
  }

  boolean runsHookedShell() {
    List<Running> processes = foreground.processes();
    return exact != null && (processes.isEmpty() || exact.holds(processes.getFirst()));
  }

  boolean atHookedPrompt() {
    return exact != null && exact.atPrompt() && pty.foregroundGroup() == pty.pid();
  }

  void output() {
    outputAt = System.nanoTime();
    if (state != HoldState.EXACT || !atHookedPrompt()) {
      foreground.nudge();
    }
  }

  void prompted() {
    unsettled = true;
    unsettledAt = System.nanoTime();
    refresh();
    if (atHookedPrompt()) {
      foreground.rest();
    }
    // The folder may be another, which nothing else tells.
    changed.run();
  }

  /** A line has left the hooked prompt, and it is not known yet what reads the keys next. */
  void unsettle() {
    unsettled = true;
    unsettledAt = System.nanoTime();
    foreground.stir();
  }

  /** Whether a line should wait a moment more, to see which hold it belongs to. */
  boolean settling() {
    if (!unsettled) {
      return false;
    }
    long now = System.nanoTime();
    if (atHookedPrompt()) {
      // The hook speaks just before the line editor starts, and the kernel would echo the keys.
      unsettled = pty.gathersLines() && now - unsettledAt < SETTLE;
      return unsettled;
    }
    look();
    boolean asksSomething = terminal.cursorX() > 0 && now - outputAt > SETTLE;
    unsettled = !watched.watching() && !asksSomething && now - unsettledAt < longestSettling();
    return unsettled;
  }

  /** Whether the line editor may not have switched bracketed paste on yet. */
  boolean promptIsNew() {
    return atHookedPrompt() && System.nanoTime() - unsettledAt < SETTLE_IN_SHELL;
  }

  void lookBeforeEnter() {
    foreground.stir();
    refresh();
  }

  void refresh() {
    look();
    HoldState stateBefore = state;
    Running leaderBefore = leader;
    state = stateNow();
    leader = leaderNow();
    hosts.set(watched.hosts(), watched.certainHosts());
    if (state != stateBefore || !Objects.equals(leader, leaderBefore)) {
      changed.run();
    }
  }

  void close() {
    foreground.close();
    state = HoldState.OFF;
    hosts.set(List.of(), 0);
  }

  private void look() {
    List<Running> processes = foreground.look();
    if (atHookedPrompt()) {
      watched.leave();
    } else if (exact == null) {
      watched.follow(processes, null);
    } else {
      List<Running> others = processes.stream().filter(process -> !exact.holds(process)).toList();
      boolean hadTime = !exact.starting() && System.nanoTime() - unsettledAt > SETTLE;
      boolean alone = hadTime && others.isEmpty() && !processes.isEmpty();
      watched.follow(others, alone ? processes.getFirst() : null);
    }
  }

  private long longestSettling() {
    List<Running> processes = foreground.processes();
    if (exact != null && exact.starting() && runsHookedShell()) {
      return SETTLE_AT_START;
    }
    return processes.isEmpty() || (exact != null && exact.holds(processes.getLast()))
        ? SETTLE_IN_SHELL
        : SETTLE;
  }

  private HoldState stateNow() {
    if (watched.watching()) {
      return watched.standsAside() ? HoldState.OFF : HoldState.WATCHED;
    }
    if (exact != null && exact.starting() && runsHookedShell()) {
      return HoldState.WATCHED;
    }
    return runsHookedShell() && pty.foregroundGroup() == pty.pid()
        ? HoldState.EXACT
        : HoldState.OFF;
  }

  private @Nullable Running leaderNow() {
    for (Running process : foreground.processes()) {
      if (process.foreground()) {
        return process;
      }
    }
    return leader;
  }
}
