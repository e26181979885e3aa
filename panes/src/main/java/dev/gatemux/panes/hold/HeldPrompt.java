package dev.gatemux.panes.hold;

import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.panes.hold.line.Errand;
import dev.gatemux.panes.hold.line.Keys;
import dev.gatemux.panes.hold.watched.WatchedHold;
import dev.gatemux.panes.os.OsText;
import dev.gatemux.panes.vt.Capture;
import dev.gatemux.panes.vt.Terminal;
import org.jspecify.annotations.Nullable;

/** A pane's prompt, for the lines that a backup types there. */
record HeldPrompt(Hold hold, Terminal terminal, WatchedHold watched) implements Errand.Prompt {
  @Override
  public @Nullable Request draft() {
    return hold.draft();
  }

  @Override
  public String screen() {
    return Capture.screen(terminal);
  }

  @Override
  public void place(String text) {
    hold.place(text);
  }

  @Override
  public void enter(String line, Author author) {
    hold.place(line);
    var _ = hold.input(Keys.bytes("\r"), author);
  }

  /** A hook asks about every line. Elsewhere a long one need not be read back off the screen. */
  @Override
  public void send(String line, Author author) {
    if (hold.state() == HoldState.EXACT) {
      enter(line, author);
    } else {
      watched.sendReleased(OsText.encode(line), null);
    }
  }
}
