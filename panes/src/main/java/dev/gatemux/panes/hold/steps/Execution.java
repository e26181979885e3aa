package dev.gatemux.panes.hold.steps;

import dev.gatemux.gate.passage.Passage;
import dev.gatemux.panes.hold.line.Report;
import dev.gatemux.panes.hold.steps.Result.Ending;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.vt.Transcript;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A released job while it runs: its output, its time-out, and the signs that it has ended. */
final class Execution {
  /** The characters kept of the output's start, and again of its end. */
  private static final int KEPT = 16_000;

  /** Longer than a {@link Report} takes to see that a prompt is back. */
  private static final long INTERRUPT_INTERVAL = Duration.ofMillis(1500).toNanos();

  private static final int MOST_INTERRUPTS = 4;
  private static final Set<String> LEAVING = Set.of("exit", "exit 0", "logout");
  private static final String SCROLLED = "[output trimmed: its start has left the screen]\n";

  private final Shell shell;
  private final Passage passage;
  private final @Nullable Marks marks;
  private final Consumer<Result> ended;
  private final Transcript transcript;
  private final Report report;
  private final Alarm alarm;

  /** Whether a far tmux, screen or mosh draws the output, so that only the screen shows it. */
  private final boolean redrawn;

  private @Nullable Ending stopped;
  private int interrupts;
  private boolean over;

  /** There are no {@code marks} under a hook, which marks the output and reports the exit code. */
  Execution(
      EventLoop loop,
      Shell shell,
      Passage passage,
      @Nullable Marks marks,
      @Nullable Duration timeout,
      Consumer<Result> ended) {
    this.shell = shell;
    this.passage = passage;
    this.marks = marks;
    this.ended = ended;
    redrawn = marks != null && shell.terminal().alternateScreen();
    transcript = new Transcript(marks == null ? null : marks.start(), KEPT, shell.terminal()::cols);
    report =
        new Report(
            loop,
            marks == null ? null : marks.report(),
            redrawn ? shell::shown : transcript::recent,
            this::prompts,
            this::reported);
    alarm = new Alarm(loop, this::interrupt);
    if (timeout != null) {
      alarm.ringBy(System.nanoTime() + timeout.toNanos());
    }
  }

  void output(byte[] bytes, int length) {
    boolean begun = transcript.begun();
    transcript.feed(bytes, length);
    report.output();
    if (!over && stopped != null && interrupts == 0 && !begun && transcript.begun()) {
      interrupt();
    }
  }

  /** An interrupt waits for the command's start, since it could cut the hook or the line short. */
  void stop(Ending why) {
    if (stopped == null) {
      stopped = why;
      alarm.ringBy(System.nanoTime() + (transcript.begun() || redrawn ? 0 : INTERRUPT_INTERVAL));
    }
  }

  /** The hook prints its mark before it speaks, but over another channel. */
  void prompted() {
    shell.catchUp();
    Integer code = passage.exit().getNow(null);
    if (code == null) {
      unreported(leaves(), "The session ended, and reported no exit code.");
    } else {
      end(Ending.EXITED, OptionalInt.of(code), "");
    }
  }

  void paneEnded(OptionalInt status) {
    String remark = status.isPresent() ? "The pane's shell exited." : "The pane was closed.";
    end(Ending.PANE_ENDED, status, remark);
  }

  private boolean prompts() {
    return shell.promptsAfter(passage.decision());
  }

  private void reported(@Nullable String digits) {
    if (digits != null) {
      int code = Integer.parseInt(digits);
      passage.exited(code);
      end(Ending.EXITED, OptionalInt.of(code), "");
      return;
    }
    transcript.dropLastLine();
    boolean moved = marks == null || shell.startsShell(passage.decision()) || leaves();
    unreported(moved, "A prompt came back with no exit code.");
  }

  private void unreported(boolean moved, String otherwise) {
    String remark = moved ? "The pane is now at the prompt of another shell." : otherwise;
    end(moved ? Ending.NEW_PROMPT : Ending.UNREPORTED, OptionalInt.empty(), remark);
  }

  /** Whether it does nothing but log out. An exit among other commands may be their failure. */
  private boolean leaves() {
    return LEAVING.contains(passage.decision().command().strip());
  }

  private void interrupt() {
    stopped = stopped == null ? Ending.TIMED_OUT : stopped;
    alarm.cancel();
    if (interrupts == MOST_INTERRUPTS) {
      finish(stopped, OptionalInt.empty(), "It was interrupted, but has not stopped.");
      return;
    }
    if (interrupts == 0 || !prompts()) {
      shell.interrupt(interrupts);
    }
    interrupts++;
    alarm.ringBy(System.nanoTime() + INTERRUPT_INTERVAL);
  }

  private void end(Ending ending, OptionalInt code, String remark) {
    if (stopped == null || interrupts == 0 || ending == Ending.PANE_ENDED) {
      finish(ending, code, remark);
    } else {
      String why = stopped == Ending.TIMED_OUT ? "It timed out" : "It was cancelled";
      finish(stopped, code, why + ", and was interrupted.");
    }
  }

  private void finish(Ending ending, OptionalInt code, String remark) {
    if (over) {
      return;
    }
    over = true;
    alarm.cancel();
    report.cancel();
    String output = transcript.text();
    boolean trimmed = transcript.trimmed();
    if (marks != null && redrawn) {
      output = shell.shown();
      int start = output.indexOf(marks.start() + "\n");
      trimmed = start < 0;
      output = trimmed ? SCROLLED + output : output.substring(start + marks.start().length() + 1);
    }
    if (marks != null && output.contains(marks.end())) {
      output = output.substring(0, output.lastIndexOf(marks.end()));
    }
    ended.accept(new Result(ending, passage, code, output, trimmed, remark));
  }
}
