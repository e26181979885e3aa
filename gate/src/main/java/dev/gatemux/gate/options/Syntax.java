package dev.gatemux.gate.options;

import java.util.List;

/**
 * How one tool reads its words.
 *
 * @param tables the options in force; of those whose verb path has been seen, the last wins
 * @param ordered whether options end at the first operand
 */
public record Syntax(Style style, List<Scoped> tables, boolean ordered) {

  /** Options that hold once the operands start with {@code verbs}. */
  public record Scoped(List<Choice> verbs, OptionTable table) {}

  /** A tool with no verbs, from declarations separated by single spaces. */
  public static Syntax of(Style style, String declarations, boolean ordered) {
    List<String> each = declarations.isEmpty() ? List.of() : List.of(declarations.split(" ", -1));
    return new Syntax(style, List.of(new Scoped(List.of(), new OptionTable(each, style))), ordered);
  }

  public Arguments read(List<Arg> words) {
    return new Scan(this, words, false).all();
  }

  /** Reads a word after an undeclared option as its value. */
  public Arguments readGuessing(List<Arg> words) {
    return new Scan(this, words, true).all();
  }
}
