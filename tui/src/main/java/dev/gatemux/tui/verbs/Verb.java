package dev.gatemux.tui.verbs;

import java.io.IOException;

/**
 * One row of the table. The usage line is also the grammar: it declares the flags, the operands
 * and, by the name after {@code -t} or {@code -s}, what kind of target each takes.
 */
public final class Verb {
  /** What a verb does. It refuses by throwing, and waits through {@link Call#after}. */
  interface Action {
    void run(Call call) throws IOException;
  }

  private final String name;
  private final String alias;
  private final String usage;
  private final String summary;
  private final Action action;

  /** {@code names} is the name, and then the alias if there is one. */
  Verb(String names, String usage, String summary, Action action) {
    int space = names.indexOf(' ');
    this.name = space < 0 ? names : names.substring(0, space);
    this.alias = space < 0 ? "" : names.substring(space + 1);
    this.usage = usage;
    this.summary = summary;
    this.action = action;
  }

  public String name() {
    return name;
  }

  /** The short name, or nothing. */
  public String alias() {
    return alias;
  }

  public String usage() {
    return usage;
  }

  public String summary() {
    return summary;
  }

  Action action() {
    return action;
  }

  Targets.Kind targetKind(char flag) {
    int at = usage.indexOf("[-" + flag + " ");
    String name = at < 0 ? "" : usage.substring(at, usage.indexOf(']', at));
    if (name.endsWith("session")) {
      return Targets.Kind.SESSION;
    }
    return name.endsWith("window") ? Targets.Kind.WINDOW : Targets.Kind.PANE;
  }
}
