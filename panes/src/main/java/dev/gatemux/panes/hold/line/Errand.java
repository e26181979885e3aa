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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs a backup's line at a pane's prompt, and awaits its {@link Report}. Nothing is typed but at
 * an empty prompt on the original's host.
 */
public final class Errand {
  private static final long GLANCE = Duration.ofMillis(25).toNanos();
  private static final long PROMPT_PATIENCE = Duration.ofSeconds(15).toNanos();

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

  private final EventLoop loop;
  private final Prompt prompt;
  private final Request original;
  private final Consumer<String> failed;
  private final Alarm alarm;
  private Runnable look = () -> {};
  private long since;
  private @Nullable Report awaited;

  Errand(EventLoop loop, Prompt prompt, Request original, Consumer<String> failed) {
    this.loop = loop;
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
          awaited =
              new Report(
                  loop,
                  code,
                  prompt::screen,
                  () -> emptyPrompt() != null,
                  digits -> {
                    if (digits == null) {
                      failed.accept("it reported no exit code");
                    } else {
                      exited.accept(Integer.parseInt(digits));
                    }
                  });
          prompt.send(line, original.author());
        });
  }

  void output() {
    if (awaited != null) {
      awaited.output();
    }
  }

  void enterOriginal() {
    atPrompt(() -> prompt.enter(original.text().strip(), original.author()));
  }

  void cancel() {
    alarm.cancel();
    if (awaited != null) {
      awaited.cancel();
    }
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
