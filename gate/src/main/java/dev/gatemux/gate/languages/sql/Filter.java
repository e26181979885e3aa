package dev.gatemux.gate.languages.sql;

import dev.gatemux.gate.languages.sql.Token.Kind;
import java.util.Comparator;

/** How many rows the {@code WHERE} of a {@code DELETE} or {@code UPDATE} lets through. */
enum Filter {
  SOME_ROWS,
  /** There is none, or it is always true, as {@code 1 = 1} is. */
  EVERY_ROW;

  private static final int MAX_PARENTHESES = 16;

  static Filter of(Tokens statement) {
    int where = statement.find("WHERE");
    if (where == statement.size()) {
      boolean narrowed = statement.find("LIMIT", "TOP", "ON") < statement.size();
      return narrowed && statement.find("LEFT") == statement.size() ? SOME_ROWS : EVERY_ROW;
    }
    Tokens condition = statement.from(where + 1);
    int end = condition.find("RETURNING", "ORDER", "LIMIT", "OPTION", "IF");
    return anyOf(condition.slice(0, end), 0);
  }

  private static Filter anyOf(Tokens condition, int depth) {
    return condition.split("OR").stream()
        .map(each -> allOf(each, depth))
        .max(Comparator.naturalOrder())
        .orElse(EVERY_ROW);
  }

  private static Filter allOf(Tokens condition, int depth) {
    return condition.split("AND").stream()
        .map(each -> test(each, depth))
        .min(Comparator.naturalOrder())
        .orElse(EVERY_ROW);
  }

  private static Filter test(Tokens test, int depth) {
    if (test.get(0).is("(") && test.from(1).find(")") == test.size() - 2) {
      return depth < MAX_PARENTHESES ? anyOf(test.slice(1, test.size() - 1), depth + 1) : SOME_ROWS;
    }
    int operator = test.find("=", "<", ">", "<=", ">=", "<>", "!=", "IN", "IS", "LIKE", "ILIKE");
    Tokens left = test.slice(0, operator);
    Tokens right = test.from(operator + 1);
    return isAlwaysTrue(left, test.get(operator), right) ? EVERY_ROW : SOME_ROWS;
  }

  private static boolean isAlwaysTrue(Tokens left, Token operator, Tokens right) {
    if (operator.kind() == Kind.END) {
      Token only = left.get(left.size() - 1);
      return left.size() == 1
          ? only.is("TRUE") || (only.kind() == Kind.NUMBER && !only.text().equals("0"))
          : left.size() == 2
              && left.get(0).is("NOT")
              && (only.is("FALSE") || only.text().equals("0"));
    }
    boolean same = left.list().equals(right.list());
    if (left.size() == 1
        && right.size() == 1
        && isConstant(left.get(0))
        && isConstant(right.get(0))) {
      return operator.is("=") ? same : !same || operator.isAny("<=", ">=");
    }
    boolean onId = left.get(left.size() - 1).is("ID");
    return switch (operator.key()) {
      case "=" -> same;
      case "LIKE", "ILIKE" ->
          right.size() == 1 && right.get(0).text().equals("%") && !left.has("NOT");
      case ">", ">=" -> onId && right.size() == 1 && right.get(0).text().equals("0");
      case "IS" -> onId && right.get(0).is("NOT");
      default -> false;
    };
  }

  private static boolean isConstant(Token token) {
    return token.kind() == Kind.NUMBER
        || token.kind() == Kind.STRING
        || token.isAny("TRUE", "FALSE");
  }
}
