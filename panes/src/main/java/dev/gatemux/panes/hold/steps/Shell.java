package dev.gatemux.panes.hold.steps;

import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.panes.vt.Terminal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shell in a pane, as a job needs it. */
public interface Shell {
  Terminal terminal();

  /** An empty line at a shell's prompt, if one stands there and nobody is using it. */
  @Nullable Request emptyPrompt();

  /** Why there is none, as a clause. */
  String obstacle();

  /** An empty line for wherever the pane is, at a prompt or not. */
  Request whereabouts();

  /** The names of the hosts that the pane is connected through. */
  List<String> hosts();

  /** Whether a hooked shell has yet to show its first prompt. */
  boolean starting();

  /** Whether the keys would go to a prompt whose hook asks about each line. */
  boolean hooked();

  /** Tells the program and hosts behind the prompt from any others. */
  String identity();

  /** Whether anyone has typed since the last line left the prompt. */
  boolean touched();

  /** Grows whenever anyone else's keys have gone to the pty. */
  long keystrokes();

  /** Whether a prompt without a hook is in sight, which cannot be the output of this command. */
  boolean promptsAfter(Decision command);

  /** Whether a command logs in or starts a shell. */
  boolean startsShell(Decision command);

  /** The text on the screen, or in that pane of a far tmux which has the cursor. */
  String shown();

  /**
   * Gives an empty prompt Ctrl-C if its editor may be in a search or in vi's command mode, where
   * text would act as keys. Says whether it did, so that the prompt has to be awaited again.
   */
  boolean resetsEditor();

  /** Gives the prompt Ctrl-C if only a few characters stand there, and says whether it did. */
  boolean dropsStrayKeys();

  /** Types a line and Enter. A prompt with no hook is told what the gate has released. */
  void enter(String line, @Nullable Decision released);

  /** Clears a line that the hook has not asked about. Should it still ask, it is told no. */
  void takeBack(String line);

  /** Whether a hook's line is the one that was taken back last. Any line ends that. */
  boolean wasTakenBack(String line);

  /** Puts a person's text back at the prompt. */
  void place(String text);

  /** Interrupts what was entered last, more firmly with each attempt from 0 on. */
  void interrupt(int attempt);

  /** Takes in all that the shell has printed so far. */
  void catchUp();

  /** Other input may move again. */
  void free();

  void notice(String text);
}
