package dev.gatemux.panes.pty;

import java.util.List;
import java.util.Map;

/**
 * What to start on a pty.
 *
 * @param file a path, or a name to look up in the environment's PATH
 * @param argv all arguments, the program's own name first
 */
public record Program(String file, List<String> argv, Map<String, String> environment) {}
