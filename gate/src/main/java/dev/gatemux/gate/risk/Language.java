package dev.gatemux.gate.risk;

/** The language of the prompt at which a line was entered. */
public enum Language {
  /** bash and POSIX sh; also any shell that cannot be identified. */
  BASH,
  ZSH,
  FISH,
  /** A statement or client command at psql, mysql or sqlite3. */
  SQL,
  REDIS,
  SFTP,
  /** No prompt: the address of a link that a person has chosen. */
  LINK
}
