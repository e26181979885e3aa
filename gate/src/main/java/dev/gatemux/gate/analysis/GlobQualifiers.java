package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.risk.Span;
import java.util.List;

/** zsh runs the code in {@code *(e:CODE:)} once for each file that the pattern finds. */
final class GlobQualifiers {
  private static final String OPENING = "([{<";
  private static final String CLOSING = ")]}>";
  private static final String ALIKE = ":@!,|_";

  private GlobQualifiers() {}

  static void judge(Site site, Scope scope, Arg field) {
    String text = field.text();
    String typed = site.text().source().substring(field.start(), field.end());
    if (!typed.endsWith(")") || typed.startsWith("$(") || text.indexOf('(') < 1) {
      return;
    }
    for (int at = text.indexOf('('); at + 2 < text.length(); at++) {
      char opening = text.charAt(at + 1);
      int pair = OPENING.indexOf(opening);
      if (text.charAt(at) != 'e' || (pair < 0 && ALIKE.indexOf(opening) < 0)) {
        continue;
      }
      int end = text.indexOf(pair < 0 ? opening : CLOSING.charAt(pair), at + 2);
      if (end < 0) {
        return;
      }
      Span span = new Span(field.start(), field.end());
      Call call = new Call(site, scope.child(), List.of(field), Call.KEYBOARD, span);
      call.scope().hide("REPLY");
      Scripts.evaluate(call.guessed(), call.word(text.substring(at + 2, end)));
      at = end;
    }
  }
}
