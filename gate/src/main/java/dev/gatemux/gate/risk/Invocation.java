package dev.gatemux.gate.risk;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A command that would really run. A wrapper and the command inside it are one invocation each.
 *
 * @param argv unquoted and expanded as far as known; a part that cannot be seen stays as typed
 * @param host the ssh host on which it runs, or null for this machine
 * @param environment the variables that the line itself gives it
 * @param elevated whether it runs under sudo, su or their kin
 * @param folder where it runs, after any earlier {@code cd}; null if that cannot be seen
 * @param inScript whether it was read from a script file
 */
public record Invocation(
    List<String> argv,
    @Nullable String host,
    Span span,
    Map<String, String> environment,
    boolean elevated,
    @Nullable String folder,
    boolean inScript) {

  /** The program's name without its folder. */
  public String program() {
    String path = argv.getFirst();
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
