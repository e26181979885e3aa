package dev.gatemux.gate.preview;

import dev.gatemux.gate.options.Glob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/** Expands a pattern as a shell would, one match at a time. */
final class Wildcards {
  interface Matches {
    void match(Path path) throws IOException;

    void unreadable(Path folder, IOException why) throws IOException;
  }

  private final List<String> parts;
  private final Matches matches;

  private Wildcards(List<String> parts, Matches matches) {
    this.parts = parts;
    this.matches = matches;
  }

  static void expand(String absolute, Matches matches) throws IOException {
    new Wildcards(List.of(absolute.substring(1).split("/", -1)), matches).expand(Path.of("/"), 0);
  }

  private void expand(Path path, int at) throws IOException {
    if (at == parts.size()) {
      matches.match(path);
      return;
    }
    if (!Files.isDirectory(path)) {
      return;
    }
    String part = parts.get(at);
    Path literal = Names.below(path, part);
    boolean last = at == parts.size() - 1;
    boolean exists = Files.exists(literal, LinkOption.NOFOLLOW_LINKS);
    // The working folder is part of the pattern, and its name may well be "[id]".
    // A name that lost a byte on its way here can only be found by comparing.
    if (!(Glob.isPattern(part) || part.contains(Names.REPLACEMENT)) || (exists && !last)) {
      if (exists) {
        expand(literal, at + 1);
      }
      return;
    }
    boolean anyDepth = part.equals("**") && !last;
    Path inside = Files.isSymbolicLink(path) ? path.toRealPath() : path;
    FileWalk.walk(inside, new Level(part, at, anyDepth));
  }

  private final class Level implements FileWalk.Visitor {
    private final String pattern;
    private final int at;
    private final boolean anyDepth;

    Level(String pattern, int at, boolean anyDepth) {
      this.pattern = pattern;
      this.at = at;
      this.anyDepth = anyDepth;
    }

    @Override
    public boolean visit(Path path, BasicFileAttributes attributes, int depth) throws IOException {
      String name = Names.last(path);
      if (depth > 0 && name.startsWith(".") && !pattern.startsWith(".")) {
        return false;
      }
      if (anyDepth ? attributes.isDirectory() : depth > 0 && Glob.matches(pattern, name)) {
        expand(path, at + 1);
      }
      return anyDepth || depth == 0;
    }

    @Override
    public void unreadable(Path path, IOException why) throws IOException {
      matches.unreadable(path, why);
    }
  }
}
