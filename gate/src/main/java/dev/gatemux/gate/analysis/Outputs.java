package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Content;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Puts together what is known of several commands' output. */
final class Outputs {
  static final Content NOTHING = Content.of("");

  private static final int MAX_FILES = 256;

  private Outputs() {}

  /** One output after another. A part that cannot be seen becomes a line that says so. */
  static Content inTurn(List<Content> outputs) {
    if (outputs.size() == 1) {
      return outputs.getFirst();
    }
    StringBuilder text = new StringBuilder();
    List<Arg> names = new ArrayList<>();
    Content all = Content.UNKNOWN;
    boolean seen = false;
    for (Content output : outputs) {
      text.append(output.text() == null ? Arg.UNSEEN + "\n" : output.text());
      seen |= output.text() != null && !output.text().isEmpty();
      names.addAll(output.names());
      all = mixed(all, output);
    }
    String whole = seen || text.isEmpty() ? text.toString() : null;
    return new Content(whole, all.fetched(), all.files(), names);
  }

  /** The output of one of several branches. */
  static Content oneOf(List<Content> outputs) {
    List<Content> speaking = outputs.stream().filter(output -> !output.equals(NOTHING)).toList();
    return speaking.size() <= 1
        ? inTurn(speaking)
        : speaking.stream().reduce(Content.UNKNOWN, Outputs::mixed);
  }

  /** Data made from both, of which only the origins are still known. */
  static Content mixed(Content one, Content other) {
    boolean fetched = one.fetched() || other.fetched();
    if (!fetched && one.files().isEmpty() && other.files().isEmpty()) {
      return Content.UNKNOWN;
    }
    List<Arg> files =
        Stream.concat(one.files().stream(), other.files().stream()).limit(MAX_FILES).toList();
    return new Content(null, fetched, files, List.of());
  }

  /** The origins of what was substituted into these words. */
  static Content carried(List<Arg> words) {
    Content all = Content.UNKNOWN;
    for (Arg word : words) {
      all = mixed(all, word.content());
    }
    return all;
  }

  /** Text made from these words. */
  static Content spelled(String text, List<Arg> words) {
    Content origins = carried(words);
    return new Content(text, origins.fetched(), origins.files(), List.of());
  }
}
