package dev.gatemux.ssh;

import dev.gatemux.gate.options.Glob;
import java.util.List;
import java.util.stream.IntStream;

/** rsync's {@code --exclude} patterns, which also keep a file from being deleted. */
record Excludes(List<String> patterns) {

  /** The path is relative to the folder that is mirrored. */
  boolean protect(String path, boolean folder) {
    return patterns.stream().anyMatch(pattern -> matches(pattern, path, folder));
  }

  /** A final slash asks for a folder, a first one anchors, and otherwise the path's end counts. */
  private static boolean matches(String pattern, String path, boolean folder) {
    if (pattern.endsWith("/")) {
      return folder && matches(pattern.substring(0, pattern.length() - 1), path, true);
    }
    boolean anchored = pattern.startsWith("/");
    String[] wanted = (anchored ? pattern.substring(1) : pattern).split("/", -1);
    String[] names = path.split("/", -1);
    int skipped = names.length - wanted.length;
    return (anchored ? skipped == 0 : skipped >= 0)
        && IntStream.range(0, wanted.length)
            .allMatch(i -> Glob.matches(wanted[i], names[skipped + i]));
  }
}
