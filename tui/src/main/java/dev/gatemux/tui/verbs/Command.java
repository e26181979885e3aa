package dev.gatemux.tui.verbs;

import dev.gatemux.tui.verbs.syntax.Arguments;
import dev.gatemux.tui.verbs.syntax.Words;

/** A verb with arguments that fit its usage. */
record Command(Verb verb, Arguments arguments) {
  /** The command in full, as {@code list-keys} prints it. */
  String text() {
    return (verb.name() + " " + Words.join(arguments.words())).strip();
  }
}
