package dev.gatemux.gate.passage;

import dev.gatemux.gate.policy.Glob;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which host a process talks to, and what else that host is called. Thread-safe. */
public interface HostNames {
  /** Knows no processes, and each host only by the name given. */
  HostNames LITERAL = new HostNames() {};

  /**
   * Where a process such as ssh or mosh-client connects, from its arguments alone. It reads no
   * file, so the event loop may call it. Empty for any other program, and for ProxyJump's {@code
   * ssh -W} child.
   */
  default Optional<Destination> destination(List<String> argv, @Nullable String folder) {
    return Optional.empty();
  }

  /**
   * Every name that the host goes by, the given one included. It reads files, so it may block.
   *
   * @param wanted the patterns that will be tried, from which a hashed name can be guessed
   */
  default Set<String> names(Destination destination, List<Glob> wanted) {
    return Set.of(destination.name());
  }

  /** Whom the destination's command line logs in as, if that can be told. It may block. */
  default Optional<String> user(Destination destination) {
    return Optional.empty();
  }

  /** The names of this machine. */
  default Set<String> ownNames() {
    return Set.of();
  }
}
