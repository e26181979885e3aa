package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;

/** Sees whose process ids a substitution hands to {@code kill}, as in {@code $(pidof sshd)}. */
final class Kill {
  private static final Choice FINDS_SSH_SERVER = Choice.of("*[(`]*sshd* *[(`]*dropbear*");
  private static final Choice LEAVES_IT_RUNNING = Choice.of("-0 -1 -HUP -SIGHUP HUP SIGHUP");

  private Kill() {}

  static void judge(Call call, Arguments kill) {
    boolean ends = call.rest().stream().map(Arg::text).noneMatch(LEAVES_IT_RUNNING::matches);
    if (ends && kill.operands().stream().map(Arg::typed).anyMatch(FINDS_SSH_SERVER::matches)) {
      call.guessed().finding("processes.signal-remote-access");
    }
  }
}
