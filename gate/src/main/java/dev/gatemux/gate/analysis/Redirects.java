package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.shell.Part;
import dev.gatemux.gate.shell.Redirect;
import dev.gatemux.gate.shell.Word;
import java.util.List;

/** One command's redirects, with their targets expanded before the command runs. */
final class Redirects {
  private final Site site;
  private final Scope scope;
  private final List<Redirect> redirects;
  private final List<Arg> targets;

  Redirects(Site site, Scope scope, List<Redirect> redirects) {
    this.site = site;
    // The command may change folder, as in `{ cd /; ls; } > out`, after its files were opened.
    this.scope = redirects.isEmpty() ? scope : scope.child();
    this.redirects = redirects;
    this.targets = redirects.stream().map(r -> Expansion.single(site, scope, r.target())).toList();
  }

  Content input(Content piped) {
    Content input = piped;
    for (int i = 0; i < redirects.size(); i++) {
      Redirect redirect = redirects.get(i);
      Arg target = targets.get(i);
      Content given =
          switch (redirect.kind()) {
            case READ, READ_WRITE -> Reading.content(at(redirect), List.of(target));
            case HERE_DOCUMENT -> Outputs.spelled(target.text(), List.of(target));
            case HERE_STRING -> Outputs.spelled(target.text() + "\n", List.of(target));
            default -> input;
          };
      input = redirect.descriptor() == 0 ? given : input;
    }
    return input;
  }

  /** Judges the files written, and gives what is left on the standard output. */
  Content output(Content produced) {
    Content left = produced;
    for (int i = 0; i < redirects.size(); i++) {
      Redirect redirect = redirects.get(i);
      boolean takesOutput = redirect.descriptor() == 1 || redirect.descriptor() == Redirect.BOTH;
      Content data = takesOutput ? produced : Content.UNKNOWN;
      Arg target = targets.get(i);
      feed(site, scope, redirect.target(), data);
      switch (redirect.kind()) {
        case WRITE -> {
          String appending = appending(redirect, target);
          Writing.replace(at(redirect), target, data, appending);
        }
        case APPEND, READ_WRITE -> Writing.append(at(redirect), target, data);
        default -> takesOutput = false;
      }
      left = takesOutput ? Outputs.NOTHING : left;
    }
    return left;
  }

  /** If the word is {@code >(command)}, judges that command with what is written to it. */
  static void feed(Site site, Scope scope, Word word, Content data) {
    if (word.parts().size() == 1
        && word.parts().getFirst() instanceof Part.ProcessSubstitution process
        && process.written()) {
      new Walk(site.within(Trail.Step.FORK), scope.child()).script(process.body(), data);
    }
  }

  private static String appending(Redirect redirect, Arg target) {
    return switch (redirect.descriptor()) {
      case 1 -> ">> " + target.typed();
      case Redirect.BOTH -> ">> " + target.typed() + " 2>&1";
      case Redirect.NAMED -> "";
      default -> redirect.descriptor() + ">> " + target.typed();
    };
  }

  private Call at(Redirect redirect) {
    Span span = new Span(redirect.start(), redirect.end());
    return new Call(site, scope, List.of(Scope.word(">")), Call.KEYBOARD, span);
  }
}
