package dev.gatemux.gate.languages.sql;

/** The ways in which databases differ about where a string, a name or a comment ends. */
public enum SqlDialect {
  POSTGRES,
  MYSQL,
  SQLITE,
  SQL_SERVER,
  /** Any other, or one that is not known: it has every form that does not clash with another. */
  GENERIC;

  boolean hasDollarQuotes() {
    return this == POSTGRES || this == GENERIC;
  }

  boolean hasBracketedNames() {
    return this == SQLITE || this == SQL_SERVER;
  }

  boolean nestsComments() {
    return this == POSTGRES || this == SQL_SERVER;
  }

  /** Whether the server may run what stands in a comment that opens with {@code /*!}. */
  boolean runsComments() {
    return this == MYSQL || this == GENERIC;
  }
}
