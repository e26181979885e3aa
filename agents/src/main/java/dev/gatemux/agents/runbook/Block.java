package dev.gatemux.agents.runbook;

import java.util.List;

/** A piece of a runbook's text, in reading order. Its strings are the file's, not yet made safe. */
public sealed interface Block {
  /** How a stretch of prose is marked up. */
  enum Stress {
    PLAIN,
    STRONG,
    CODE,
    ADDRESS
  }

  record Words(String text, Stress stress) {}

  record Heading(int level, String text) implements Block {}

  /**
   * A paragraph.
   *
   * @param lead the quote marks, indent and bullet before its first row
   * @param margin the same for its later rows
   * @param joined whether it follows the block before with no empty row, as in a tight list
   */
  record Prose(String lead, String margin, List<List<Words>> lines, boolean joined)
      implements Block {}

  record Rule() implements Block {}

  /** The place of {@link Runbook#steps}' entry of this index. */
  record StepHere(int index) implements Block {}

  /**
   * Code that is no step, so that it is neither judged nor run.
   *
   * @param what such as "a python block"
   */
  record LeftOut(int line, String what, List<String> lines) implements Block {}
}
