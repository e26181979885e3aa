package dev.gatemux.panes.hold.line;

import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs a backup's line at a pane's prompt, and reads its exit code off the screen, which works
 * through a far tmux or mosh too. Nothing is typed but at an empty prompt on the original's host.
 */
public final class Errand {
  private static final long GLANCE = Duration.ofMillis(25).toNanos();
  private static final long PROMPT_PATIENCE = Duration.ofSeconds(15).toNanos();

  /** How long a prompt has to stand, with no report above it, for there to be none. */
  private static final long REPORT_PATIENCE = Duration.ofSeconds(1).toNanos();

  /** The pane's prompt. */
  public interface Prompt {
    /** What stands there; null if no prompt is in sight. */
    @Nullable Request draft();

    String screen();

    /** Puts text there without running it. */
    void place(String text);

    /** Types a line and Enter, which the hold then brings to the gate. */
    void enter(String line, Author author);

    /** Enters a line that the gate has released. */
    void send(String line, Author author);
  }

  private final Prompt prompt;
  private final Request original;
  private final Consumer<String> failed;
  private final Alarm alarm;
  private Runnable look = () -> {};
  private long since;

  Errand(EventLoop loop, Prompt prompt, Request original, Consumer<String> failed) {
    this.prompt = prompt;
    this.original = original;
    this.failed = failed;
    alarm = new Alarm(loop, this::glance);
  }

  /** The line must end by printing {@code report} and its exit code. */
  void run(String line, String report, IntConsumer exited) {
    Pattern code = Pattern.compile(Pattern.quote(report) + "(\\d{1,3})");
    atPrompt(
        () -> {
          String before = prompt.screen();
          prompt.send(line, original.author());
          watch(() -> awaitReport(before, code, exited));
        });
  }

  void enterOriginal() {
    atPrompt(() -> prompt.enter(original.text().strip(), original.author()));
  }

  void cancel() {
    alarm.cancel();
  }

  private void atPrompt(Runnable then) {
    watch(
        () -> {
          Request draft = emptyPrompt();
          if (draft != null) {
            cancel();
            if (hosts(draft).equals(hosts(original))) {
              then.run();
            } else {
              failed.accept("the session ended");
            }
          } else if (System.nanoTime() - since > PROMPT_PATIENCE) {
            failed.accept("no empty prompt came");
          }
        });
  }

  private void awaitReport(String before, Pattern code, IntConsumer exited) {
    String screen = prompt.screen();
    Matcher report = code.matcher(screen);
    if (report.find()) {
      cancel();
      exited.accept(Integer.parseInt(report.group(1)));
    } else if (screen.equals(before) || emptyPrompt() == null) {
      since = System.nanoTime();
    } else if (System.nanoTime() - since > REPORT_PATIENCE) {
      failed.accept("it reported no exit code");
    }
  }

  private @Nullable Request emptyPrompt() {
    Request draft = prompt.draft();
    return draft != null && draft.text().isEmpty() ? draft : null;
  }

  private void watch(Runnable next) {
    look = next;
    since = System.nanoTime();
    alarm.ringBy(since + GLANCE);
  }

  private void glance() {
    alarm.ringBy(System.nanoTime() + GLANCE);
    look.run();
  }

  private static List<String> hosts(Request request) {
    return request.hosts().stream().map(Destination::name).toList();
  }
}
