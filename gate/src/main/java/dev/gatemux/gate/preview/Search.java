package dev.gatemux.gate.preview;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The find command that supplies an effect's files. The classifier gives them as a pattern below
 * each starting point, which is too coarse to count; this goes back to the expression.
 *
 * @param start the starting point as typed
 * @param root the same, as an absolute path
 * @param wholeTrees whether the command that is given a folder also takes all that is in it
 * @param guesses what narrows the selection in ways that cannot be seen
 */
record Search(FindLine line, String start, String root, boolean wholeTrees, List<String> guesses) {
  private static final Choice FINDS = Choice.of("find gfind bfs");
  private static final Choice RECURSIVE = Choice.of("--recursive -[rR]* -?[rR]* -??[rR]*");
  private static final Choice PASSES_ALL = Choice.of("xargs sudo doas sort tee read");

  static @Nullable Search behind(Effect effect, List<Invocation> invocations) {
    Search nearest = null;
    for (Invocation find : invocations) {
      String folder = find.folder();
      if (FINDS.matches(find.program())
          && find.host() == null
          && folder != null
          && find.span().start() < effect.span().end()) {
        Search search = of(effect, find, folder, invocations);
        nearest = search == null ? nearest : search;
      }
    }
    return nearest;
  }

  private static @Nullable Search of(
      Effect effect, Invocation find, String folder, List<Invocation> invocations) {
    List<Invocation> after = invocations.subList(invocations.indexOf(find) + 1, invocations.size());
    Invocation taker = null;
    for (Invocation next : after) {
      taker = next.span().equals(effect.span()) && takes(next, effect, folder) ? next : taker;
    }
    boolean inside = within(effect.span(), find.span());
    boolean deletes = effect instanceof Effect.Deletes && find.argv().contains("-delete");
    if (taker == null ? !(inside && deletes) : !inside && isTypedPattern(effect, find)) {
      return null;
    }
    int wanted =
        taker == null
            ? find.argv().indexOf("-delete")
            : inside ? commandIn(find.argv(), taker) : -1;
    FindLine line = new FindLine(find.argv(), Names.path(folder), wanted);
    for (String start : line.starts()) {
      String root = PathText.resolve(folder, start);
      if (isBelow(effect.target().path(), root) && !PathText.hasUnseen(root)) {
        List<String> guesses = new ArrayList<>(line.guesses());
        for (Invocation between : after.subList(0, wanted < 0 ? after.indexOf(taker) : 0)) {
          if (!PASSES_ALL.matches(between.program()) && !between.span().equals(effect.span())) {
            guesses.add(between.program());
          }
        }
        boolean trees =
            effect instanceof Effect.Moves
                || (taker != null && taker.argv().stream().anyMatch(RECURSIVE::matches));
        return new Search(line, start, root, trees, guesses);
      }
    }
    return null;
  }

  private static boolean takes(Invocation command, Effect effect, String folder) {
    return command.argv().stream()
        .anyMatch(word -> PathText.resolve(folder, word).equals(effect.target().path()));
  }

  /** Where in find's words the command that it runs is named. */
  private static int commandIn(List<String> words, Invocation command) {
    int named = words.indexOf(command.argv().getFirst());
    return named >= 0 ? named : Math.max(words.indexOf("-exec"), words.indexOf("-execdir"));
  }

  /** In {@code find . -name x; rm *} the pattern is the user's own. */
  private static boolean isTypedPattern(Effect effect, Invocation find) {
    return effect.target().path().endsWith("/*")
        && effect.target().known()
        && !find.argv().contains("-maxdepth");
  }

  private static boolean within(Span inner, Span outer) {
    return inner.start() >= outer.start() && inner.end() <= outer.end();
  }

  private static boolean isBelow(String pattern, String root) {
    String base = root.equals("/") ? "" : root;
    return pattern.equals(base + "/**")
        || pattern.equals(base + "/*")
        || pattern.startsWith(base + "/" + Arg.UNSEEN + "/");
  }
}
