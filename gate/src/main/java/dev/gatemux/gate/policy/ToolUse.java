package dev.gatemux.gate.policy;

import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import org.jspecify.annotations.Nullable;

/**
 * An agent's call that is no shell line.
 *
 * @param tool the tool's name, such as {@code write_file}; the session's trust goes by it
 * @param path absolute, or relative to the request's folder; the address of a fetch; for an unknown
 *     tool, a short account of its input
 * @param second the destination of a move, or the glob to which a search is narrowed
 */
public record ToolUse(String tool, Kind kind, String path, @Nullable String second) {
  /** The tool that every shell line counts as, whatever the agent calls its own. */
  public static final String SHELL = "run_command";

  /** What the tool does. */
  public enum Kind {
    READ,
    /** Reads every file below the path. */
    SEARCH,
    /** A search that leaves out the secret and protected files that it meets below the path. */
    FILTERED_SEARCH,
    LIST,
    WRITE,
    EDIT,
    /** Its destination is the new name itself, never a folder to move into. */
    MOVE,
    /** Of a file, or of a folder with all that it holds. */
    DELETE,
    FETCH,
    /** Touches no file and no other machine, such as reading a shared pane. */
    LOOK,
    UNKNOWN
  }

  public static ToolUse of(String tool, Kind kind, String path) {
    return new ToolUse(tool, kind, path, null);
  }

  public static ToolUse move(String tool, String from, String to) {
    return new ToolUse(tool, Kind.MOVE, from, to);
  }

  /** The call as a dialog and a row show it, such as {@code move_file a.txt 'b c.txt'}. */
  public String text() {
    String first = path.isEmpty() ? tool : tool + " " + Quoting.quote(path, Dialect.BASH);
    return second == null ? first : first + " " + Quoting.quote(second, Dialect.BASH);
  }
}
