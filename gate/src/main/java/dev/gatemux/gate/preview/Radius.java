package dev.gatemux.gate.preview;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a line would touch, as far as that has been read. All of it is untrusted text.
 *
 * @param summary a sentence for each kind of harm
 * @param notes what could not be read or known, which the figures then leave out
 * @param items the first {@link #MAX_ITEMS} files and commits
 * @param unlisted how many more were counted
 */
public record Radius(
    List<String> summary, List<String> notes, List<Item> items, long unlisted, boolean done) {
  public static final int MAX_ITEMS = 20_000;

  /** Before anything has been read. */
  public static final Radius STARTING = new Radius(List.of(), List.of(), List.of(), 0, false);

  /** This and another machine's, as one. */
  public Radius and(Radius other) {
    return new Radius(
        joined(summary, other.summary),
        joined(notes, other.notes),
        joined(items, other.items),
        unlisted + other.unlisted,
        done && other.done);
  }

  private static <T> List<T> joined(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** One row of the list. Its words are made only if it comes into sight. */
  public interface Item {
    /** What happens to it, in a word. */
    String action();

    String name();

    /** Its size, or a commit's author; may be empty. */
    String detail();

    /** Such as "not in git"; may be empty. */
    String warning();
  }

  /** An item whose words are at hand. */
  public record Plain(String action, String name, String detail, String warning) implements Item {}
}
