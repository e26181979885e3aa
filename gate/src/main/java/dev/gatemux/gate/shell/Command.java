package dev.gatemux.gate.shell;

import java.util.List;

/**
 * Something that the shell runs. Sequences are flat lists, so the tree is only as deep as the text
 * is nested. The reserved word {@code time} changes nothing that runs and leaves no node.
 */
public sealed interface Command extends Node {
  /** {@code A=1 program argument >file}; any two of the three lists may be empty. */
  record Simple(
      List<Assignment> assignments, List<Word> words, List<Redirect> redirects, int start, int end)
      implements Command {}

  /** Two or more commands joined by {@code |} or {@code |&}. */
  record Pipeline(List<Command> stages, int start, int end) implements Command {}

  /** Two or more commands; joint {@code i} stands between commands {@code i} and {@code i + 1}. */
  record Chain(List<Command> commands, List<Joint> joints, int start, int end) implements Command {}

  /** {@code &&} or {@code ||}. */
  enum Joint {
    AND,
    OR
  }

  /** {@code command &}, zsh's {@code &!} and {@code &|}, or {@code coproc command}. */
  record Background(Command command, int start, int end) implements Command {}

  /** {@code ! command}, or fish's {@code not}. */
  record Negated(Command command, int start, int end) implements Command {}

  /** {@code ( body )}. */
  record Subshell(Script body, int start, int end) implements Command {}

  /** <code>{ body; }</code>, fish's {@code begin}, or both halves of zsh's {@code always}. */
  record Group(Script body, int start, int end) implements Command {}

  /** {@code if}, each {@code elif}, and {@code else}, which is empty when there is none. */
  record If(List<Branch> branches, Script otherwise, int start, int end) implements Command {}

  /** A condition and what runs when it holds. */
  record Branch(Script condition, Script body) {}

  /**
   * {@code while} or {@code until}; also {@code for ((…))}, whose condition is one {@link
   * Arithmetic}, and zsh's {@code repeat}, whose condition is its count.
   */
  record While(Script condition, Script body, int start, int end) implements Command {}

  /**
   * {@code for} or {@code select}. Only zsh has more than one name. Without {@code in}, the items
   * are {@code "$@"}.
   */
  record For(List<String> names, List<Word> items, Script body, int start, int end)
      implements Command {}

  /** {@code case}, or fish's {@code switch}. */
  record Case(Word subject, List<Arm> arms, int start, int end) implements Command {}

  /** The patterns of one arm of a {@link Case}, and its body. */
  record Arm(List<Word> patterns, Script body) {}

  /** A definition, which runs nothing yet. Only zsh has more than one name. */
  record Function(List<String> names, Command body, int start, int end) implements Command {}

  /** zsh's <code>() { body } arguments</code>, which runs at once. */
  record AnonymousFunction(Command body, List<Word> arguments, int start, int end)
      implements Command {}

  /** {@code [[ … ]]}: its operands and word-like operators, in order. */
  record Test(List<Word> words, int start, int end) implements Command {}

  /** {@code (( expression ))}; the expression may hold substitutions. */
  record Arithmetic(Word expression, int start, int end) implements Command {}

  /** A compound command with redirects after it. */
  record Redirected(Command command, List<Redirect> redirects, int start, int end)
      implements Command {}
}
