package dev.gatemux.dist.server;

import dev.gatemux.audit.AuditLog;
import dev.gatemux.audit.Secrets;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.panes.hold.exact.HookFiles;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.vt.Glyphs;
import dev.gatemux.ssh.SshHosts;
import dev.gatemux.tui.verbs.Verbs;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Loads what will soon be needed, so that neither the first screen nor the first Enter waits. */
final class WarmUp {
  /** Late enough not to compete with the first screen. */
  private static final Duration DELAY = Duration.ofMillis(300);

  /** Only judged: it is neither run nor logged. */
  private static final String LINE = "cd; echo \"$PWD\" | grep -c x; git status; rm -r warm-up";

  private WarmUp() {}

  /** Runs beside the linking of the C library, which is all that the main thread does at first. */
  static void beginFirstScreen() {
    Thread.ofPlatform()
        .daemon()
        .name("warm-up")
        .start(
            () -> {
              var _ = HookFiles.class.getResource("hook.bash");
              Verbs.prepare();
              var _ = Glyphs.width("─");
            });
  }

  static void schedule(EventLoop loop, Gate gate, SshHosts hosts, Folders folders) {
    loop.schedule(
        DELAY,
        () -> {
          var place = Surroundings.local(folders.home().toString(), Variables.exactly(Map.of()));
          var _ =
              gate.decideLater(Request.of(LINE, Language.BASH, Author.TYPED, place))
                  .thenApply(decision -> Secrets.mask(decision.command()))
                  .thenRun(AuditLog::prepare);
          List<Glob> patterns = gate.controls().policy().hostPatterns();
          if (!patterns.isEmpty()) {
            Thread.ofPlatform().daemon().name("hosts").start(() -> hosts.readAhead(patterns));
          }
        });
  }
}
