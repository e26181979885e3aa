package dev.gatemux.gate.place;

import dev.gatemux.gate.paths.PathText;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What can be seen of the place where a line would run.
 *
 * @param folder the absolute working folder, if known
 * @param aliases each alias's replacement text, unquoted
 * @param functions each function's body or whole definition, as the shell prints it
 * @param host the remote host whose interactive session this is, or null for a local shell
 */
public record Surroundings(
    @Nullable String folder,
    @Nullable String home,
    Variables variables,
    Map<String, String> aliases,
    Map<String, String> functions,
    FileView files,
    @Nullable String host) {

  /** A local shell of which nothing can be seen, such as one under su or in a container. */
  public static final Surroundings UNKNOWN =
      new Surroundings(null, null, Variables.UNKNOWN, Map.of(), Map.of(), FileView.NONE, null);

  /** This machine, with its real files. */
  public static Surroundings local(String folder, Variables variables) {
    String given = variables.values().getOrDefault("HOME", "");
    String home = given.startsWith("/") ? PathText.resolve(null, given) : null;
    return new Surroundings(folder, home, variables, Map.of(), Map.of(), LocalFiles.SHARED, null);
  }

  /** An interactive session on another host. */
  public static Surroundings remote(String host) {
    return new Surroundings(null, null, Variables.UNKNOWN, Map.of(), Map.of(), FileView.NONE, host);
  }

  public Surroundings withDefinitions(Map<String, String> aliases, Map<String, String> functions) {
    return new Surroundings(folder, home, variables, aliases, functions, files, host);
  }

  public Surroundings withFolder(@Nullable String folder) {
    return new Surroundings(folder, home, variables, aliases, functions, files, host);
  }

  public Surroundings withFiles(FileView files) {
    return new Surroundings(folder, home, variables, aliases, functions, files, host);
  }
}
