package dev.gatemux.dist.server;

import dev.gatemux.audit.Secrets;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.panes.os.EventLoop;
import java.time.Duration;
import java.util.Map;

/** Loads the commonest rules while the user reads the first prompt, so that no Enter waits. */
final class WarmUp {
  /** Late enough not to compete with the first screen. */
  private static final Duration DELAY = Duration.ofMillis(200);

  /** Only judged: it is neither run nor logged. */
  private static final String LINE = "cd; echo \"$PWD\" | grep -c x; git status; rm -r warm-up";

  private WarmUp() {}

  static void schedule(EventLoop loop, Gate gate, Folders folders) {
    loop.schedule(
        DELAY,
        () -> {
          var place = Surroundings.local(folders.home().toString(), Variables.exactly(Map.of()));
          var _ =
              gate.decideLater(Request.of(LINE, Language.BASH, Author.TYPED, place))
                  .thenApply(decision -> Secrets.mask(decision.command()));
        });
  }
}
