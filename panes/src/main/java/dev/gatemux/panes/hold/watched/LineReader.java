package dev.gatemux.panes.hold.watched;

import dev.gatemux.panes.hold.watched.Reading.Aside;
import dev.gatemux.panes.hold.watched.Reading.Pass;

/**
 * Works out, over as many looks as it takes, what one held Enter would enter.
 *
 * <p>On a slow link the screen may show none of the line yet, so a quiet screen proves nothing. The
 * readers go by evidence: an echo, or else the passing of a measured round trip.
 */
final class LineReader {
  /** Fewer keys than this could stand at the cursor by chance. */
  private static final int SHORTEST_ECHO = 3;

  private final PlainReader plain = new PlainReader();
  private final EditedReader edited = new EditedReader();

  boolean marked() {
    return edited.marked();
  }

  /** {@code hidden} says that the pane's own terminal is taking a line with its echo off. */
  Reading read(Look look, boolean hidden) {
    String text = look.typed().text();
    if (hidden && look.area().before(text) == null) {
      return new Aside(text, false);
    }
    if (look.area().showsEditor()) {
      return inEditor(look);
    }
    return look.typed().plain() ? plain.read(look) : edited.read(look);
  }

  /**
   * The editor on screen may already have been told to quit, by keys that are still on their way.
   */
  private static Reading inEditor(Look look) {
    CursorArea area = look.area();
    String run = look.typed().lastRun();
    if ((area.inserting() && !look.link().controlInFlight(look.now()))
        || (run.length() >= SHORTEST_ECHO && area.before(run) != null)) {
      return new Pass();
    }
    long due = look.link().currentAt();
    return look.after(area.inserting() ? due : Math.max(due, look.exitDue()), new Pass());
  }
}
