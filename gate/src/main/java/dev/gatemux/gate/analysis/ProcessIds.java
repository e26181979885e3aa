package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;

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
    boolean onlyIds = ps.values("-o").stream().anyMatch(form -> form.is("pid") || form.is("pid="));
    return onlyIds && (ps.has("-e") || ps.has("-A")) ? Content.of(OF_EVERYTHING) : Content.UNKNOWN;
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
