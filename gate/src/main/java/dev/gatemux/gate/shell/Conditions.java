package dev.gatemux.gate.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The inside of one {@code [[ … ]]}. Only its words are kept, for only they can run anything. */
final class Conditions {
  private final Cursor in;
  private final BourneGrammar grammar;
  private final BourneWords words;
  private final List<Word> operands = new ArrayList<>();

  Conditions(Cursor in, BourneGrammar grammar, BourneWords words) {
    this.in = in;
    this.grammar = grammar;
    this.words = words;
  }

  /** Reads up to and with the closing brackets. */
  List<Word> read() {
    alternatives();
    in.expectKeyword("]]");
    return operands;
  }

  private void alternatives() {
    in.descend();
    do {
      condition();
      grammar.skipLines();
    } while (in.take("&&") || in.take("||"));
    in.ascend();
  }

  private void condition() {
    do {
      grammar.skipLines();
    } while (in.takeKeyword("!"));
    if (in.take('(')) {
      alternatives();
      in.expect(')');
      return;
    }
    String first = operand();
    if (in.take('<') || in.take('>')) {
      operand();
    } else if (atOperand() && !in.zsh() && first.length() == 2 && first.startsWith("-")) {
      operand();
    } else if (atOperand() && (in.zsh() || in.atAny("=!-"))) {
      afterOperator(operand());
    }
  }

  /** zsh's modules add tests that take any number of operands. */
  private void afterOperator(String operator) {
    if (operator.equals("=~") && (atOperand() || in.atAny("(|"))) {
      operands.add(words.regularExpression());
    } else if (!in.zsh()) {
      operand();
    }
    while (in.zsh() && atOperand()) {
      operand();
    }
  }

  private boolean atOperand() {
    return words.atWord() && !in.atKeyword("]]");
  }

  private String operand() {
    skipSpace();
    if (!atOperand()) {
      throw in.expected("an operand");
    }
    operands.add(words.word());
    skipSpace();
    return Objects.requireNonNullElse(operands.getLast().bare(), "");
  }

  private void skipSpace() {
    if (in.zsh()) {
      grammar.skipLines();
    } else {
      in.skipBlanks();
    }
  }
}
