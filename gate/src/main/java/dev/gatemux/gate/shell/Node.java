package dev.gatemux.gate.shell;

/** A piece of the syntax tree, with its place in the parsed text as {@code char} offsets. */
public sealed interface Node permits Script, Command, Word, Part, Assignment, Redirect {
  int start();

  /** The offset just past the node. */
  int end();
}
