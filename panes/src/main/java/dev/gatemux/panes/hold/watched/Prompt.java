package dev.gatemux.panes.hold.watched;

import dev.gatemux.gate.risk.Language;

/**
 * The start of a row at which a program reads a line.
 *
 * @param text without trailing spaces
 */
record Prompt(String text, Kind kind) {
  enum Kind {
    /** A shell's prompt that has been seen before, or that names a user and a host. */
    SHELL(Language.BASH),
    /** What could be a shell's prompt, or as well a comment in an editor. */
    SHELL_LIKE(Language.BASH),
    SHELL_CONTINUED(Language.BASH),
    POSTGRES(Language.SQL),
    POSTGRES_CONTINUED(Language.SQL),
    MYSQL(Language.SQL),
    MYSQL_CONTINUED(Language.SQL),
    SQLITE(Language.SQL),
    SQLITE_CONTINUED(Language.SQL),
    REDIS(Language.REDIS),
    SFTP(Language.SFTP),
    /** The prompt of a program whose language the gate does not know. */
    FOREIGN(Language.BASH);

    final Language language;

    Kind(Language language) {
      this.language = language;
    }

    boolean continues() {
      return this != first();
    }

    /** The same program's prompt for the first line of a command. */
    Kind first() {
      return switch (this) {
        case SHELL_CONTINUED -> SHELL;
        case POSTGRES_CONTINUED -> POSTGRES;
        case MYSQL_CONTINUED -> MYSQL;
        case SQLITE_CONTINUED -> SQLITE;
        default -> this;
      };
    }
  }

  /** Whether the prompt is all that there is in this text. */
  boolean fills(String row) {
    return row.stripTrailing().length() <= text.length();
  }
}
