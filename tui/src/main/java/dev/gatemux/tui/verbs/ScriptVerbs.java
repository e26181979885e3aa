package dev.gatemux.tui.verbs;

import dev.gatemux.tui.verbs.syntax.ScriptReader;
import java.util.List;

/** Commands that are given as text. */
final class ScriptVerbs {
  private ScriptVerbs() {}

  static List<Command> read(Server server, String text) {
    return server.table().read(ScriptReader.commands(text, server.sessions().variables()::get));
  }

  /** Runs the text's commands as part of a call. */
  static void include(Call call, String text) {
    call.include(call.run().nested(call.run().byPerson()), read(call.server(), text));
  }
}
