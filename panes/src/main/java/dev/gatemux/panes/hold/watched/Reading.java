package dev.gatemux.panes.hold.watched;

import org.jspecify.annotations.Nullable;

/** What a held Enter turns out to be. */
sealed interface Reading {
  /** The screen cannot say yet. Look again at this time, or at the next output. */
  record Wait(long until) implements Reading {}

  /** It enters no command. */
  record Pass() implements Reading {}

  /** Only a marker's echo can show that the far side has dealt with every key. */
  record NeedsMarker() implements Reading {}

  /**
   * A line at a prompt.
   *
   * @param rival what else the line may be, which counts if it is Destructive and stricter
   */
  record Command(Prompt prompt, String text, @Nullable String rival, @Nullable String doubt)
      implements Reading {}

  /** Text on a row of its own, which is for the running command or for the shell after it. */
  record TypedAhead(String text) implements Reading {}

  /**
   * Text that is not seen at a prompt, and is asked about only if it is Destructive or in doubt.
   *
   * @param prompt the empty prompt at the cursor, if there is one
   */
  record Aside(String text, boolean echoed, @Nullable String doubt, @Nullable Prompt prompt)
      implements Reading {
    Aside(String text, boolean echoed) {
      this(text, echoed, null, null);
    }
  }
}
