package dev.gatemux.panes.hold.steps;

import dev.gatemux.panes.hold.line.Report;
import dev.gatemux.panes.os.EventLoop;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Proves that a prompt with no hook is a shell's, before any text of a job goes there. Any program
 * can look like a prompt, but only a shell answers our {@code printf}, and the answer also tells
 * fish from the rest. The proof lasts until someone else types, or a job loses sight of the shell.
 */
final class Probe {
  private final EventLoop loop;
  private final Shell shell;
  private @Nullable Report report;
  private @Nullable String identity;
  private long keystrokes;
  private boolean fish;

  Probe(EventLoop loop, Shell shell) {
    this.loop = loop;
    this.shell = shell;
  }

  boolean proven() {
    return shell.identity().equals(identity) && shell.keystrokes() == keystrokes;
  }

  boolean foundFish() {
    return fish && proven();
  }

  /** fish alone reads the quoted backslashes as one. */
  void send() {
    String token = Marks.token();
    Pattern answer = Pattern.compile("\\[" + token + " shell (\\\\+)]");
    report = new Report(loop, answer, shell::shown, () -> false, this::answered);
    shell.enter(" printf '[%s shell %s]\\n' " + token + " '\\\\'", null);
  }

  void output() {
    if (report != null) {
      report.output();
    }
  }

  void forget() {
    identity = null;
    if (report != null) {
      report.cancel();
      report = null;
    }
  }

  private void answered(@Nullable String backslashes) {
    report = null;
    fish = "\\".equals(backslashes);
    identity = shell.identity();
    keystrokes = shell.keystrokes();
  }
}
