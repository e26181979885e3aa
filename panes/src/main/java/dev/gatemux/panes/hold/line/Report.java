package dev.gatemux.panes.hold.line;

import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Waits for what a line of ours prints beside its one-time token, such as its exit code. That is
 * plain text, so it comes through a far tmux or mosh too.
 */
public final class Report {
  /** How long a prompt has to stand, with no report above it, for there to be none. */
  private static final long PATIENCE = Duration.ofSeconds(1).toNanos();

  private final @Nullable Pattern pattern;
  private final Supplier<String> shown;
  private final BooleanSupplier prompts;
  private final Consumer<@Nullable String> heard;
  private final Alarm alarm;
  private long outputAt;
  private boolean over;

  /**
   * @param pattern null for a line that prints none, so that only a prompt is waited for
   * @param heard gets the pattern's first group, or null if a prompt has come without it
   */
  public Report(
      EventLoop loop,
      @Nullable Pattern pattern,
      Supplier<String> shown,
      BooleanSupplier prompts,
      Consumer<@Nullable String> heard) {
    this.pattern = pattern;
    this.shown = shown;
    this.prompts = prompts;
    this.heard = heard;
    alarm = new Alarm(loop, this::lull);
  }

  /** The pane has printed something. */
  public void output() {
    if (over) {
      return;
    }
    Matcher report = pattern == null ? null : pattern.matcher(shown.get());
    if (report != null && report.find()) {
      cancel();
      heard.accept(report.group(1));
    } else {
      outputAt = System.nanoTime();
      alarm.ringBy(outputAt + PATIENCE);
    }
  }

  public void cancel() {
    over = true;
    alarm.cancel();
  }

  private void lull() {
    if (System.nanoTime() - outputAt < PATIENCE) {
      alarm.ringBy(outputAt + PATIENCE);
    } else if (prompts.getAsBoolean()) {
      cancel();
      heard.accept(null);
    }
  }
}
