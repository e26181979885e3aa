package dev.gatemux.gate.languages.code;

import dev.gatemux.gate.reading.Reader;
import dev.gatemux.gate.reading.Report;

/**
 * Judges a short script by the calls that it makes. It is safe if all of them are known only to
 * compute, print or read. Words in strings count only where a call would run the string.
 */
public record CodeReader(Syntax syntax) implements Reader {
  @Override
  public void read(String text, Report report) {
    new Calls(new Code(text, syntax), syntax, report).judge();
  }
}
