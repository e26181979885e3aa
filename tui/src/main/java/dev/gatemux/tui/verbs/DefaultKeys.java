package dev.gatemux.tui.verbs;

import dev.gatemux.tui.copy.CopyKeys;
import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.verbs.syntax.Arguments;
import dev.gatemux.tui.verbs.syntax.ScriptReader;
import java.util.ArrayList;
import java.util.List;

/** tmux's default bindings and gatemux's own, in the order in which help shows them. */
final class DefaultKeys {
  static final List<String> TABLES =
      List.of(KeyTables.ROOT, KeyTables.PREFIX, CopyKeys.EMACS_TABLE, CopyKeys.VI_TABLE);

  /** The form of each line. */
  private static final String USAGE = "[-r] [-N note] key command [argument ...]";

  private static final String PREFIX =
      """
      -N 'Split left and right' % split-window -h
      -N 'Split top and bottom' '"' split-window
      -N 'New window' c new-window
      -N 'Zoom the pane' z resize-pane -Z
      -N 'Close the pane' x confirm-before -p 'kill-pane #P? (y/n)' kill-pane
      -N 'Detach' d detach-client
      -N 'Choose a window' w choose-tree -Zw
      -N 'Choose a session' s choose-tree -Zs
      -N 'Command prompt' : command-prompt
      -N 'All keys' ? list-keys -N
      -N 'Safety Profile' P choose-profile
      -N 'Risk of this line' R show-risk
      -N 'Security log' A show-log
      -N 'Backups' B choose-backup
      -N 'Links on screen' U choose-link
      -N 'Settings' S settings
      -N 'Dry Run on or off' D dry-run toggle
      -N 'Next pane that waits' a next-question
      -N 'Hand the pane to an agent, or take it back' G share-pane -o
      -N 'Runbook steps or pane' b runbook
      -N 'Clear an unsure host' H clear-host
      -N 'Synchronize the panes' y set -w synchronize-panes
      -N 'This pane in or out of sync' Y set -p synchronize-panes
      -N 'Restore the lost sessions' C-r restore
      -N 'Paste' ] paste-buffer -p
      -N 'Delete the top buffer' - delete-buffer
      -N 'Choose a buffer' = choose-buffer -Z
      -N 'List buffers' '#' list-buffers
      -N 'Scroll back and copy' [ copy-mode
      -N 'Scroll back a page' PPage copy-mode -u
      -N 'Next window' n next-window
      -N 'Previous window' p previous-window
      -N 'Last window' l last-window
      -N 'Next window with a mark' M-n next-window -a
      -N 'Previous window with a mark' M-p previous-window -a
      -N 'Window 0' 0 select-window -t :=0
      -N 'Window 1' 1 select-window -t :=1
      -N 'Window 2' 2 select-window -t :=2
      -N 'Window 3' 3 select-window -t :=3
      -N 'Window 4' 4 select-window -t :=4
      -N 'Window 5' 5 select-window -t :=5
      -N 'Window 6' 6 select-window -t :=6
      -N 'Window 7' 7 select-window -t :=7
      -N 'Window 8' 8 select-window -t :=8
      -N 'Window 9' 9 select-window -t :=9
      -N 'Window by index' "'" command-prompt -p index "select-window -t ':%%'"
      -N 'Rename the window' , command-prompt -I '#W' 'rename-window -- "%%%"'
      -N 'Move the window' . command-prompt "move-window -t '%%'"
      -N 'Close the window' & confirm-before -p 'kill-window #W? (y/n)' kill-window
      -N 'Window details' i display-message
      -N 'Rename the session' '$' command-prompt -I '#S' 'rename-session -- "%%%"'
      -N 'Previous session' ( switch-client -p
      -N 'Next session' ) switch-client -n
      -N 'Last session' L switch-client -l
      -N 'Next pane' o select-pane -t :.+
      -N 'Last pane' ';' last-pane
      -N 'Pane numbers' q display-panes
      -r -N 'Pane above' Up select-pane -U
      -r -N 'Pane below' Down select-pane -D
      -r -N 'Pane to the left' Left select-pane -L
      -r -N 'Pane to the right' Right select-pane -R
      -N 'Swap with the previous pane' '{' swap-pane -U
      -N 'Swap with the next pane' '}' swap-pane -D
      -N 'Pane to its own window' ! break-pane
      -N 'Mark the pane' m select-pane -m
      -N 'Clear the mark' M select-pane -M
      -N 'Rotate the panes' C-o rotate-window
      -N 'Rotate the panes back' M-o rotate-window -D
      -N 'Next layout' Space next-layout
      -N 'Even out the panes' E select-layout -E
      -N 'Layout even-horizontal' M-1 select-layout even-horizontal
      -N 'Layout even-vertical' M-2 select-layout even-vertical
      -N 'Layout main-horizontal' M-3 select-layout main-horizontal
      -N 'Layout main-vertical' M-4 select-layout main-vertical
      -N 'Layout tiled' M-5 select-layout tiled
      -r -N 'Resize up' C-Up resize-pane -U
      -r -N 'Resize down' C-Down resize-pane -D
      -r -N 'Resize left' C-Left resize-pane -L
      -r -N 'Resize right' C-Right resize-pane -R
      -r -N 'Resize up by 5' M-Up resize-pane -U 5
      -r -N 'Resize down by 5' M-Down resize-pane -D 5
      -r -N 'Resize left by 5' M-Left resize-pane -L 5
      -r -N 'Resize right by 5' M-Right resize-pane -R 5
      -N 'Redraw' r refresh-client
      """;

  static final List<Line> PREFIX_LINES = read();

  record Line(Key key, String note, boolean repeats, List<Command> commands) {}

  private DefaultKeys() {}

  private static List<Line> read() {
    List<Line> lines = new ArrayList<>();
    for (ScriptReader.Line line : ScriptReader.lines(PREFIX, _ -> null)) {
      var words = Arguments.read(KeyTables.PREFIX, USAGE, line.commands().getFirst());
      List<Command> commands =
          Table.ALL.read(List.of(words.operands().subList(1, words.operands().size())));
      Key key = KeyTables.key(words.operand(0, ""));
      lines.add(new Line(key, words.value('N', ""), words.has('r'), commands));
    }
    return List.copyOf(lines);
  }
}
