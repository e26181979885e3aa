package dev.gatemux.gate.risk;

import java.util.List;

/** What a line would do to one path. Previews, backups and the rules for agents read these. */
public sealed interface Effect {
  Target target();

  /** The command in the judged line that has this effect. */
  Span span();

  record Deletes(Target target, boolean recursive, Span span) implements Effect {}

  /** Replaces the content, or creates the file if there is none. */
  record Overwrites(Target target, Span span) implements Effect {}

  /** Creates, appends or edits in place. */
  record Writes(Target target, Span span) implements Effect {}

  /**
   * Deletes from a folder whatever its source lacks, as {@code rsync --delete} does.
   *
   * @param excluded patterns of what is left alone
   * @param filtered whether other options narrow it further
   */
  record Mirrors(Target target, Target source, List<String> excluded, boolean filtered, Span span)
      implements Effect {}

  record Moves(Target target, Target to, Span span) implements Effect {}

  /** Changes the mode, owner or attributes. */
  record ChangesMode(Target target, boolean recursive, Span span) implements Effect {}

  /** Reads the content, to show, search, copy or pack it. */
  record Reads(Target target, Span span) implements Effect {}

  /** Sends the content to another machine. */
  record Uploads(Target target, Span span) implements Effect {}
}
