package dev.gatemux.agents.checkpoint;

import dev.gatemux.agents.checkpoint.State.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one session did to one path. Edits that follow each other make one stretch; a new stretch
 * starts wherever someone else changed the file in between. Undoing takes the stretches out from
 * the last to the first, so that what others did stays.
 */
final class History {
  /** Above this, a file is neither merged nor shown. */
  static final long MOST_TEXT_BYTES = 10_000_000;

  private final Path path;
  private final Journal journal;
  private final List<Edit> edits = new ArrayList<>();

  /** {@code after} is null if the edit's end was not seen. */
  private record Edit(State before, @Nullable State after) {
    boolean left(State state) {
      return after != null && after.same(state);
    }
  }

  /**
   * The way from the present back.
   *
   * @param back what an undo puts there; where later work is in the way, what a replace does
   * @param merged the content of {@code back} if no checkpoint has it
   */
  record Way(State now, State back, Optional<byte[]> merged, Review.Later later) {}

  History(Path path, Journal journal) {
    this.path = path;
    this.journal = journal;
  }

  void add(Journal.Entry entry) {
    switch (entry.moment()) {
      case BEFORE -> {
        forgetUnmade(entry.state());
        edits.add(new Edit(entry.state(), null));
      }
      case AFTER -> {
        if (!edits.isEmpty()) {
          edits.add(new Edit(edits.removeLast().before(), entry.state()));
        }
      }
      case UNDONE -> edits.clear();
    }
  }

  /**
   * A path that is as an edit found it has lost that edit and the later ones, or never got them.
   */
  private void forgetUnmade(State seen) {
    if (edits.isEmpty() || edits.getLast().left(seen)) {
      return;
    }
    for (int i = startOfStretch(edits.size() - 1); i < edits.size(); i++) {
      if (edits.get(i).before().same(seen)) {
        edits.subList(i, edits.size()).clear();
      }
    }
  }

  private int startOfStretch(int end) {
    int start = end;
    while (start > 0 && edits.get(start - 1).left(edits.get(start).before())) {
      start--;
    }
    return start;
  }

  /** Empty if nothing is left of the session's edits. */
  Optional<Way> wayBack() throws IOException {
    if (edits.isEmpty()) {
      return Optional.empty();
    }
    State last = edits.getLast().after();
    State now = now(path, last != null && last.is(Kind.UNKEPT));
    forgetUnmade(now);
    if (edits.isEmpty()) {
      return Optional.empty();
    }
    Way way = new Way(now, now, Optional.empty(), Review.Later.NONE);
    for (int end = edits.size() - 1, start; end >= 0; end = start - 1) {
      start = startOfStretch(end);
      Edit stretch = new Edit(edits.get(start).before(), edits.get(end).after());
      Optional<Way> further = without(stretch, way);
      if (further.isPresent()) {
        way = further.get();
      } else if (end < edits.size() - 1) {
        way = new Way(now, way.back(), way.merged(), Review.Later.KEPT);
        break;
      } else {
        Review.Later why = stretch.after() == null ? Review.Later.UNKNOWN : Review.Later.IN_THE_WAY;
        way = new Way(now, stretch.before(), Optional.empty(), why);
        break;
      }
    }
    return way.back().same(now) ? Optional.empty() : Optional.of(way);
  }

  private Optional<Way> without(Edit stretch, Way way) throws IOException {
    State at = way.back();
    State before = stretch.before();
    State after = stretch.after();
    // Where nothing is, nothing can be lost, whoever removed it.
    if (stretch.left(at) || (after == null && at.is(Kind.ABSENT))) {
      return Optional.of(new Way(way.now(), before, Optional.empty(), way.later()));
    }
    if (after == null || !isText(before) || !isText(after) || !isText(at)) {
      return Optional.empty();
    }
    byte[] text;
    if (way.merged().isPresent()) {
      text = way.merged().get();
    } else {
      text = at.same(way.now()) ? Files.readAllBytes(path) : journal.content(at);
    }
    return Merge.revert(journal.content(before), journal.content(after), text)
        .map(
            merged ->
                new Way(
                    way.now(),
                    State.holding(merged, at.mode()),
                    Optional.of(merged),
                    Review.Later.KEPT));
  }

  /** What lies beyond a link that has taken a folder's place is another file, and not this one. */
  private static State now(Path path, boolean unkept) throws IOException {
    if (!Recording.located(path).equals(path)) {
      return State.ABSENT;
    }
    return unkept ? State.unkept(path) : State.of(path);
  }

  private static boolean isText(State state) {
    return state.is(Kind.FILE) && state.size() <= MOST_TEXT_BYTES;
  }
}
