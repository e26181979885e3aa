package dev.gatemux.gate.shell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a word. Quotes leave no node: each part says whether it stood in them, and so escapes
 * splitting and globbing.
 */
public sealed interface Part extends Node {
  /**
   * Text with its quotes and escapes resolved. Unless quoted, its globs (extglob groups and zsh's
   * qualifiers too) and braces are live; see {@link Braces}.
   */
  record Literal(String text, boolean quoted, int start, int end) implements Part {}

  /** {@code ~} or {@code ~user} where the shell expands it; also {@code ~+} and {@code ~-}. */
  record Tilde(String user, int start, int end) implements Part {}

  /**
   * {@code $name} or <code>${name…}</code>.
   *
   * @param prefix {@code #} for a length, {@code !} for an indirection, zsh's flags, or empty
   * @param name a variable, a digit or a special such as {@code @}; empty when zsh nests an
   *     expansion in its place, which then opens the argument
   * @param index what stands in {@code [ ]}
   * @param operator such as {@code :-}, {@code :?}, {@code %%}, {@code //} or {@code :}; or empty
   * @param argument everything after the operator
   */
  record Parameter(
      String prefix,
      String name,
      @Nullable Word index,
      String operator,
      @Nullable Word argument,
      boolean quoted,
      int start,
      int end)
      implements Part {
    /** Whether this is just the variable's value. */
    public boolean plain() {
      return prefix.isEmpty() && index == null && operator.isEmpty() && argument == null;
    }
  }

  /** {@code $(body)}, backticks, or fish's {@code (body)}. */
  record Substitution(Script body, boolean quoted, int start, int end) implements Part {}

  /** {@code <(body)} and zsh's {@code =(body)}; or {@code >(body)}, which is written to. */
  record ProcessSubstitution(Script body, boolean written, int start, int end) implements Part {}

  /** {@code $((expression))}; the expression may hold substitutions. */
  record Arithmetic(Word expression, int start, int end) implements Part {}

  /** The {@code (a b c)} of an array assignment. */
  record Array(List<Word> elements, int start, int end) implements Part {}
}
