package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.paths.PathText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringTokenizer;
import java.util.stream.Stream;

/** Commands that are run for each of many items: xargs, parallel, and find's {@code -exec}. */
final class Batches {
  private static final int MAX_ITEMS = 64;
  private static final List<String> PARALLEL_HOLES =
      List.of("{.}", "{/}", "{//}", "{/.}", "{1}", "{2}", "{3}");

  private Batches() {}

  /** The items on the standard input, as far as they can be seen. */
  static List<Arg> items(Call call) {
    Content input = call.stdin();
    List<Arg> items = new ArrayList<>(input.names());
    StringTokenizer words = new StringTokenizer(input.text() == null ? "" : input.text());
    while (words.hasMoreTokens() && input.names().isEmpty()) {
      String word = words.nextToken();
      items.add(call.word(word).pattern(word));
    }
    return items.isEmpty() ? List.of(call.word(Arg.UNSEEN)) : items;
  }

  /**
   * Of too many items, absolute paths go first, and one that cannot be seen stands for the rest.
   */
  static List<Arg> atMost(int limit, List<Arg> items) {
    if (items.size() <= limit) {
      return items;
    }
    Stream<Arg> first =
        items.stream()
            .sorted(Comparator.comparing(item -> !item.text().startsWith("/")))
            .limit(limit);
    return Stream.concat(first, Stream.of(Scope.word(Arg.UNSEEN))).toList();
  }

  /** Runs the command with each item in the hole; with no hole, perhaps with all at its end. */
  static Content each(Call call, List<Arg> command, String hole, List<Arg> items, boolean appends) {
    if (command.isEmpty()) {
      return Content.UNKNOWN;
    }
    if (hole.isEmpty() || command.stream().noneMatch(word -> word.text().contains(hole))) {
      List<Arg> whole = new ArrayList<>(command);
      if (appends) {
        items.forEach(item -> whole.add(placed(command.getLast(), item.text(), item)));
      }
      return call.runBuilt(whole);
    }
    List<Content> outputs = new ArrayList<>();
    for (Arg item : atMost(MAX_ITEMS, items)) {
      outputs.add(call.runBuilt(command.stream().map(word -> fill(word, hole, item)).toList()));
    }
    return Outputs.inTurn(outputs);
  }

  private static Arg fill(Arg word, String hole, Arg item) {
    return word.text().contains(hole)
        ? placed(word, word.text().replace(hole, item.text()), item)
        : word;
  }

  /** An item comes from another command, perhaps another text, so it takes this word's place. */
  private static Arg placed(Arg place, String text, Arg item) {
    boolean known = !PathText.hasUnseen(text);
    return new Arg(text, known, item.glob(), "", place.start(), place.end(), item.content());
  }

  static Content xargs(Call call, Arguments arguments) {
    Arg given = arguments.has("-I") ? arguments.value("-I") : arguments.value("-i");
    String hole = given != null ? given.text() : arguments.has("-i") ? "{}" : "";
    List<Arg> items = arguments.has("-a") ? List.of(call.word(Arg.UNSEEN)) : items(call);
    if (call.stdin().fetched()) {
      items = List.of(new Arg(Arg.UNSEEN, false, false, "", 0, 0, Content.FETCHED));
    }
    return each(call.fed(Call.KEYBOARD), arguments.operands(), hole, items, given == null);
  }

  static Content parallel(Call call, Arguments arguments) {
    List<Arg> words = arguments.operands();
    int end = 0;
    while (end < words.size()
        && !words.get(end).text().startsWith(":::")
        && !words.get(end).is("--")) {
      end++;
    }
    List<Arg> items =
        end == words.size()
            ? items(call)
            : words.get(end).is("::::")
                ? List.of(call.word(Arg.UNSEEN))
                : words.subList(end, words.size()).stream()
                    .filter(word -> !word.text().startsWith(":::") && !word.is("--"))
                    .toList();
    Arg logins = arguments.value("-S");
    Call where = call;
    for (String login : logins == null ? new String[0] : logins.text().split(",", -1)) {
      where = login.equals(":") ? where : call.onHost(Destination.parse(login), true);
    }
    if (end == 0 && words.isEmpty()) {
      return Shells.interactive(where, Runs.SHELL);
    }
    String line = String.join(" ", Call.texts(words.subList(0, end)));
    Arg given = arguments.value("-I");
    for (String hole : given == null || given.is("") ? PARALLEL_HOLES : List.of(given.text())) {
      line = line.replace(hole, "{}");
    }
    line = line.contains("{}") ? line : line + " {}";
    for (Arg item : atMost(MAX_ITEMS, items)) {
      String value = end == 0 || item.glob() ? item.text() : call.quote(item.text());
      Scripts.text(where.fed(Call.KEYBOARD), Runs.SHELL, call.word(line.replace("{}", value)));
    }
    return Content.UNKNOWN;
  }
}
