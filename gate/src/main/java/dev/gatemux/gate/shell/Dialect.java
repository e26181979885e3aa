package dev.gatemux.gate.shell;

/** The grammar by which a text is read. */
public enum Dialect {
  /** bash with extglob on, which includes POSIX sh. */
  BASH,
  ZSH,
  FISH
}
