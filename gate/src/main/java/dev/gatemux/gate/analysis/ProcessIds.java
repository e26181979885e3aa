package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows process ids from the command that finds them to {@code kill}.
 *
 * <p>The numbers cannot be seen, so a finder's output is an unseen word that says whose they are.
 * It then reaches {@code kill} as any output does: by a substitution, a variable or {@code xargs}.
 */
final class ProcessIds {
  private static final String OF_SSH_SERVER = Arg.UNSEEN + "ssh-server";
  private static final String OF_EVERYTHING = Arg.UNSEEN + "every-process";
  private static final Choice SSH_SERVER = Choice.of("sshd sshd:* */sshd dropbear");
  private static final Choice ANY_NAME = Choice.of(". .[*] .+ ^");
  private static final Choice READS_SSH_PID_FILE = Choice.of("*[(`]*/sshd.pid*");
  private static final Choice LEAVES_IT_RUNNING = Choice.of("-0 -1 -HUP -SIGHUP HUP SIGHUP");

  private static final Choice BSD_ALL = Choice.of("ax* aux* xa* uax*");
  private static final Choice SSH_PORT = Choice.of("*:22 *:ssh");
  private static final Choice EVERY_PROC_FOLDER = Choice.of("/proc/\\* /proc/\\[?-9]\\*");
  private static final Choice KEEPS_LINES = Choice.of("cut tr sort uniq tac");
  private static final Choice SELECTS_LINES = Choice.of("*grep rg *awk tail sed");
  private static final Choice EXCLUDES = Choice.of("-v -v[iEFw] -[iEFw]v --invert-match");
  private static final Choice EVERY_LINE = Choice.of("{print* NR>1{print* NR!=1{print* +2 -n+2 1d");
  private static final Choice MENTIONS_SSH_SERVER = Choice.of("*sshd* *dropbear*");

  private ProcessIds() {}

  static Content pgrep(Arguments pgrep) {
    if (pgrep.operands().stream().map(Arg::text).anyMatch(SSH_SERVER::matches)) {
      return Content.of(OF_SSH_SERVER);
    }
    boolean anyName = pgrep.operands().stream().map(Arg::text).allMatch(ANY_NAME::matches);
    boolean narrowed = pgrep.has("-P") || pgrep.has("-t") || pgrep.has("-g") || pgrep.has("-n");
    return anyName && !narrowed ? Content.of(OF_EVERYTHING) : Content.UNKNOWN;
  }

  static Content ps(Arguments ps) {
    if (ps.values("-C").stream().map(Arg::text).anyMatch(SSH_SERVER::matches)) {
      return Content.of(OF_SSH_SERVER);
    }
    boolean all =
        ps.has("-e")
            || ps.has("-A")
            || ps.has("-x")
            || ps.operands().stream().map(Arg::text).anyMatch(BSD_ALL::matches);
    return all ? Content.of(OF_EVERYTHING) : Content.UNKNOWN;
  }

  static Content lsof(Call call) {
    return call.rest().stream().map(Arg::text).anyMatch(SSH_PORT::matches)
        ? Content.of(OF_SSH_SERVER)
        : Content.UNKNOWN;
  }

  /** The last part of a pattern such as {@code /proc/[0-9]*}; any other is simply unseen. */
  static String namesOf(Arg pattern) {
    return EVERY_PROC_FOLDER.matches(pattern.text()) ? OF_EVERYTHING : Arg.UNSEEN;
  }

  /** What a filter leaves of a list of processes, or null if it was not given one. */
  static @Nullable Content filtered(Call call) {
    String input = call.stdin().text();
    if (!OF_EVERYTHING.equals(input) && !OF_SSH_SERVER.equals(input)) {
      return null;
    }
    List<String> words = Call.texts(call.rest());
    if (!SELECTS_LINES.matches(call.program())) {
      return KEEPS_LINES.matches(call.program()) ? call.stdin() : null;
    }
    if (OF_SSH_SERVER.equals(input)
        || words.stream().anyMatch(EXCLUDES::matches)
        || words.stream().map(word -> word.replace(" ", "")).anyMatch(EVERY_LINE::matches)) {
      return call.stdin();
    }
    // People write [s]shd so that grep does not find itself.
    boolean ssh =
        words.stream()
            .map(word -> word.replace("[", "").replace("]", ""))
            .anyMatch(MENTIONS_SSH_SERVER::matches);
    return ssh ? Content.of(OF_SSH_SERVER) : Content.UNKNOWN;
  }

  static void kill(Call call, Arguments kill) {
    if (call.rest().stream().map(Arg::text).anyMatch(LEAVES_IT_RUNNING::matches)) {
      return;
    }
    for (Arg id : kill.operands()) {
      if (id.is(OF_EVERYTHING)) {
        call.finding("processes.signal-all");
      } else if (id.is(OF_SSH_SERVER) || READS_SSH_PID_FILE.matches(id.typed())) {
        call.finding("processes.signal-remote-access");
      }
    }
  }
}
