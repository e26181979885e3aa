package dev.gatemux.gate.agent;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.options.Syntax;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * One command of an agent's line.
 *
 * @param words those after the program; a wrapper's end where the command inside it starts
 */
record Command(Invocation invocation, List<String> words) {

  static List<Command> of(List<Invocation> invocations) {
    List<Command> commands = new ArrayList<>();
    for (int i = 0; i < invocations.size(); i++) {
      Invocation outer = invocations.get(i);
      List<String> argv = outer.argv();
      int end = argv.size();
      if (i + 1 < invocations.size()) {
        Invocation inner = invocations.get(i + 1);
        int start = end - inner.argv().size();
        boolean wraps =
            start > 0
                && overlap(outer.span(), inner.span())
                && argv.subList(start, end).equals(inner.argv());
        end = wraps ? start : end;
      }
      commands.add(new Command(outer, argv.subList(1, end)));
    }
    return commands;
  }

  private static boolean overlap(Span one, Span other) {
    return one.start() < other.end() && other.start() < one.end();
  }

  boolean covers(Span span) {
    return overlap(invocation.span(), span);
  }

  /** Without its folder, and without the version that npx takes. */
  String program() {
    String name = invocation.program();
    return name.indexOf('@') > 0 ? name.substring(0, name.indexOf('@')) : name;
  }

  boolean isLocal() {
    return invocation.host() == null;
  }

  Arguments read(Syntax syntax) {
    List<Arg> all = new ArrayList<>();
    for (String word : invocation.argv().subList(0, words.size() + 1)) {
      all.add(new Arg(word, true, false, "", 0, 0, Content.UNKNOWN));
    }
    return syntax.read(all);
  }

  static List<String> texts(List<Arg> words) {
    return words.stream().map(Arg::text).toList();
  }

  /** A word as a path. One on another machine is never absolute, so that no disk sees it. */
  String path(String word) {
    return path(invocation.folder(), word, isLocal());
  }

  static String path(@Nullable String folder, String word, boolean local) {
    boolean alone = folder == null || PathText.isAnchored(word) || PathText.startsUnseen(word);
    String path = alone ? word : folder + "/" + word;
    return local ? path : Arg.UNSEEN + "/" + path;
  }

  /** A word, and each part that may be a path: {@code --file=x}, {@code -fx}, {@code @x:y}. */
  static List<String> pieces(String word) {
    List<String> pieces = new ArrayList<>(List.of(word));
    if (word.length() > 2 && word.charAt(0) == '-' && word.charAt(1) != '-') {
      pieces.add(word.substring(2));
    }
    for (var parts = new StringTokenizer(word, "=:,;@<"); parts.hasMoreTokens(); ) {
      String part = parts.nextToken();
      if (!part.equals(word)) {
        pieces.add(part);
      }
    }
    return pieces;
  }
}
