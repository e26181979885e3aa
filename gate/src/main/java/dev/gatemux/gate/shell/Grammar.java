package dev.gatemux.gate.shell;

import java.util.ArrayList;
import java.util.List;

/** One family of shells' commands. */
abstract sealed class Grammar permits BourneGrammar, FishGrammar {
  final Cursor in;

  Grammar(Cursor in) {
    this.in = in;
  }

  /** Reads the whole text. After a fault, the list holds the commands ahead of it. */
  final void readAll(List<Command> commands) {
    readList(commands);
    finish();
  }

  /** Commands up to whatever cannot start one, which the caller checks. */
  final Script list() {
    int start = in.offset();
    List<Command> commands = new ArrayList<>();
    readList(commands);
    return new Script(commands, start, in.offset());
  }

  abstract void readList(List<Command> commands);

  /** Checks that no text is left. */
  void finish() {
    in.expectEnd();
  }
}
