package dev.gatemux.gate.languages.code;

import dev.gatemux.gate.languages.code.Token.Kind;
import dev.gatemux.gate.reading.Reader;
import dev.gatemux.gate.reading.Report;

/** Finds the phrases in AppleScript that run a shell, empty the Trash or take the Mac down. */
public final class AppleScriptReader implements Reader {
  @Override
  public void read(String text, Report report) {
    // Its strings are written as awk's are: in double quotes only, with nothing inserted.
    Code code = new Code(text, Syntax.AWK);
    for (int i = 0; i < code.size(); i++) {
      Token word = code.get(i);
      Token next = code.get(i + 1);
      if (word.is("script") && next.kind() == Kind.STRING) {
        report.script("sh", next.text());
      } else if (word.is("restart") || (word.is("shut") && next.is("down"))) {
        report.rule("macos.power");
      } else if (word.is("empty") && (next.is("trash") || next.is("the"))) {
        report.rule("macos.remove");
      }
    }
  }
}
