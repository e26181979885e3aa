package dev.gatemux.gate.languages.windows;

import dev.gatemux.gate.reading.Reader;
import dev.gatemux.gate.reading.Report;
import java.util.Locale;

/** Judges a script for diskpart, which knows its commands by their first three letters. */
public final class DiskpartReader implements Reader {
  @Override
  public void read(String text, Report report) {
    text.lines()
        .map(line -> line.strip().toLowerCase(Locale.ROOT))
        .filter(line -> line.startsWith("cle") || line.startsWith("for") || line.startsWith("del"))
        .findFirst()
        .ifPresent(line -> report.rule("windows.erase-disk", line));
  }
}
