package dev.gatemux.tui.verbs;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.panes.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * An attached client, as verbs see it. Only keys pressed at that client may complete the futures,
 * and a client that goes away completes them as cancelled by the user. Texts may hold anything.
 */
public non-sealed interface Viewer extends Caller {
  /** Columns that the frame takes from a window. */
  int FRAME_COLS = 2;

  /** Rows that the frame and the strip take from a window. */
  int FRAME_ROWS = 3;

  /** What a client can show over its panes. */
  enum Panel {
    COMMAND_PROMPT,
    SESSIONS,
    WINDOWS,
    BUFFERS,
    PANE_NUMBERS,
    KEYS,
    RISK,
    LOG,
    SETTINGS,
    LINKS,
    RUNBOOK,
    BACKUPS,
    REVIEW,
    PROFILES
  }

  /** The path of the client's terminal. */
  String name();

  /** The whole terminal's width. */
  int cols();

  /** The whole terminal's height. */
  int rows();

  /** The width that is left for a window. */
  default int windowCols() {
    return Math.max(1, cols() - FRAME_COLS);
  }

  default int windowRows() {
    return Math.max(1, rows() - FRAME_ROWS);
  }

  boolean readOnly();

  Session session();

  void switchTo(Session session);

  /** Gives the terminal back, printing why in brackets, such as {@code exited}. */
  void detach(String reason);

  /** Draws the whole screen afresh. */
  void refresh();

  /** Shows one line for a moment. It takes no key. */
  void message(String text);

  /** Shows a command's output until the user closes it. */
  void showText(List<String> lines);

  /** Offers text to the terminal's clipboard. */
  void copy(String text);

  void open(Panel panel);

  /** Asks for a line; empty if the user cancels. */
  CompletableFuture<Optional<String>> prompt(String label, String initial);

  /** Asks a question that ends in {@code (y/n)}. */
  CompletableFuture<Boolean> confirm(String question);

  /**
   * The confirmation, for a command that has no pane to ask in. If the future is completed from
   * outside, the dialog goes.
   */
  CompletableFuture<Answer> ask(Decision decision);
}
