package dev.gatemux.panes.session;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The one table of options: tmux's name, scope, type and default for each, and what it does. */
public enum Option {
  BUFFER_LIMIT(Scope.SERVER, Type.NUMBER, "50", "Unnamed paste buffers that are kept"),
  DEFAULT_TERMINAL(Scope.SERVER, Type.TEXT, "", "TERM in new panes, if not gatemux's own choice"),
  ESCAPE_TIME(Scope.SERVER, Type.NUMBER, "10", "Milliseconds before a lone Esc counts as a key"),
  EXIT_EMPTY(Scope.SERVER, Type.FLAG, "on", "Stop the server when its last session ends"),
  FOCUS_EVENTS(Scope.SERVER, Type.FLAG, "on", "Tell programs when they gain or lose the focus"),
  COPY_COMMAND(Scope.SERVER, Type.TEXT, "", "A shell command that also gets copied text"),
  SET_CLIPBOARD(Scope.SERVER, "external", "Send copied text to the clipboard", "off external on"),

  BASE_INDEX(Scope.SESSION, Type.NUMBER, "0", "The first window's index"),
  DEFAULT_COMMAND(Scope.SESSION, Type.TEXT, "", "What new panes run in place of a shell"),
  DEFAULT_SHELL(Scope.SESSION, Type.TEXT, "/bin/sh", "The shell of new panes; starts as $SHELL"),
  DEFAULT_SIZE(Scope.SESSION, Type.SIZE, "80x24", "The size of a session that has no client"),
  DETACH_ON_DESTROY(Scope.SESSION, "on", "Detach when the session ends", "off on no-detached"),
  DISPLAY_PANES_TIME(Scope.SESSION, Type.NUMBER, "1000", "Milliseconds that pane numbers show"),
  DISPLAY_TIME(Scope.SESSION, Type.NUMBER, "2500", "Milliseconds that a message shows"),
  HISTORY_LIMIT(Scope.SESSION, Type.NUMBER, "10000", "Lines of scrollback in new panes"),
  MOUSE(Scope.SESSION, Type.FLAG, "on", "Use the mouse"),
  PREFIX(Scope.SESSION, Type.KEY, "C-b", "The prefix key"),
  PREFIX2(Scope.SESSION, Type.KEY, "None", "A second prefix key"),
  RENUMBER_WINDOWS(Scope.SESSION, Type.FLAG, "off", "Close the gap that a window leaves"),
  REPEAT_TIME(Scope.SESSION, Type.NUMBER, "500", "Milliseconds in which a `bind -r` key repeats"),
  STATUS(Scope.SESSION, Type.FLAG, "on", "Show the strip"),
  UPDATE_ENVIRONMENT(
      Scope.SESSION,
      Type.WORDS,
      "DISPLAY KRB5CCNAME SSH_ASKPASS SSH_AUTH_SOCK SSH_AGENT_PID SSH_CONNECTION WINDOWID"
          + " XAUTHORITY",
      "Variables that a session takes from each client that attaches"),
  WORD_SEPARATORS(
      Scope.SESSION,
      Type.TEXT,
      "!\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~",
      "Characters that end a word in copy mode"),

  AUTOMATIC_RENAME(Scope.WINDOW, Type.FLAG, "on", "Name the window after what it runs"),
  MAIN_PANE_HEIGHT(Scope.WINDOW, Type.EXTENT, "24", "The first pane in main-horizontal"),
  MAIN_PANE_WIDTH(Scope.WINDOW, Type.EXTENT, "80", "The first pane in main-vertical"),
  MODE_KEYS(Scope.WINDOW, "emacs", "Copy mode's keys; vi if $EDITOR is", "emacs vi"),
  MONITOR_ACTIVITY(Scope.WINDOW, Type.FLAG, "off", "Mark a background window that has output"),
  MONITOR_BELL(Scope.WINDOW, Type.FLAG, "on", "Mark a background window that rings"),
  OTHER_PANE_HEIGHT(Scope.WINDOW, Type.EXTENT, "0", "The other panes in main-horizontal"),
  OTHER_PANE_WIDTH(Scope.WINDOW, Type.EXTENT, "0", "The other panes in main-vertical"),
  PANE_BASE_INDEX(Scope.WINDOW, Type.NUMBER, "0", "The first pane's index"),
  REMAIN_ON_EXIT(Scope.WINDOW, "off", "Keep a pane whose program has ended", "off on failed"),
  SYNCHRONIZE_PANES(Scope.WINDOW, Type.FLAG, "off", "Send keys to every pane that has this on"),
  WINDOW_SIZE(Scope.WINDOW, "latest", "Follow the latest client, or stay", "latest manual");

  /** What an option can be set for. A window option can also be set for one pane. */
  public enum Scope {
    SERVER,
    SESSION,
    WINDOW
  }

  /** What an option's value may be. */
  public enum Type {
    FLAG,
    NUMBER,
    TEXT,
    /** Text, in which each appended value is a further word. */
    WORDS,
    KEY,
    /** Columns and rows, as in {@code 80x24}. */
    SIZE,
    /** Cells, or a percentage. */
    EXTENT,
    CHOICE
  }

  private final Scope scope;
  private final Type type;
  private final String initial;
  private final String help;
  private final String choices;
  private final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');

  Option(Scope scope, Type type, String initial, String help) {
    this(scope, type, initial, help, "");
  }

  Option(Scope scope, String initial, String help, String choices) {
    this(scope, Type.CHOICE, initial, help, choices);
  }

  Option(Scope scope, Type type, String initial, String help, String choices) {
    this.scope = scope;
    this.type = type;
    this.initial = initial;
    this.help = help;
    this.choices = choices;
  }

  public static @Nullable Option named(String label) {
    for (Option option : values()) {
      if (option.label.equals(label)) {
        return option;
      }
    }
    return null;
  }

  /** The name that users type. */
  public String label() {
    return label;
  }

  public Scope scope() {
    return scope;
  }

  public Type type() {
    return type;
  }

  public String initial() {
    return initial;
  }

  public String help() {
    return help;
  }

  public List<String> choices() {
    return List.of(choices.split(" "));
  }
}
