package dev.gatemux.gate.passage;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A host that a command line connects to.
 *
 * @param name as the person wrote it, without {@code user@} or port; what a title shows
 * @param argv the command line, whose options ({@code -F}, {@code -o HostName}) can give the host
 *     other names; empty if unknown
 * @param folder that command's working folder, if known
 */
public record Destination(String name, List<String> argv, @Nullable String folder) {
  public static Destination named(String name) {
    return new Destination(name, List.of(), null);
  }
}
