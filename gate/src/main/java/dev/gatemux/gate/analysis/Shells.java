package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The commands that run shell text: the shells themselves, su, eval, source and trap. */
final class Shells {
  private static final Choice ENTER = Choice.of("Enter C-m C-j KPEnter");

  private Shells() {}

  static Content shell(Call call, Arguments arguments) {
    String language = Scripts.shellLanguage(call.program());
    List<Arg> operands = arguments.operands();
    // `+x` and `+o name` switch options off, and a lone dash ends them.
    while (!operands.isEmpty()
        && (operands.getFirst().is("-") || operands.getFirst().text().startsWith("+"))) {
      int skipped = Math.min(operands.size(), operands.getFirst().is("+o") ? 2 : 1);
      if (!operands.getFirst().is("-")) {
        return call.run(without(call.words(), call.words().size() - operands.size(), skipped));
      }
      operands = operands.subList(1, operands.size());
    }
    Scope scope = call.scope().child();
    Call shell = call.in(scope);
    if (arguments.has("-u")) {
      scope.loseSightOfVariables();
    }
    if (arguments.has("-c")) {
      if (operands.isEmpty()) {
        return Content.UNKNOWN;
      }
      scope.set("0", List.of(operands.get(Math.min(1, operands.size() - 1))));
      int first = language.equals("fish") ? 1 : 2;
      scope.set(
          Scope.POSITIONAL, operands.subList(Math.min(first, operands.size()), operands.size()));
      return Scripts.text(shell, language, operands.getFirst());
    }
    if (operands.isEmpty() || arguments.has("-s")) {
      scope.set(Scope.POSITIONAL, operands);
      return interactive(shell, language);
    }
    scope.set("0", operands.subList(0, 1));
    scope.set(Scope.POSITIONAL, operands.subList(1, operands.size()));
    Scripts.file(shell, language, operands.getFirst());
    Guess.byWords(call.guessed());
    return Content.UNKNOWN;
  }

  private static List<Arg> without(List<Arg> words, int from, int count) {
    List<Arg> kept = new ArrayList<>(words);
    kept.subList(from, from + count).clear();
    return kept;
  }

  /** A shell with no script: it runs what is piped to it, or else a person types there. */
  static Content interactive(Call call, String language) {
    if (call.hasInput()) {
      return Scripts.input(call, language);
    }
    String place = call.site().machine().name();
    if (place != null && call.ledger().reaches(place)) {
      call.ledger().logsIn(place);
    }
    return Content.UNKNOWN;
  }

  /** su and runuser; {@code su - name} starts in that user's home. */
  static Content su(Call call, Arguments arguments) {
    Call other = call.at(call.site().asRoot());
    if (arguments.has("-u")) {
      return other.run(arguments.wordsFrom(0));
    }
    List<Arg> operands = arguments.operands();
    boolean dash = !operands.isEmpty() && operands.getFirst().is("-");
    if (dash || arguments.has("-l")) {
      other = other.inFolder(call.word(Arg.UNSEEN));
    }
    Arg script = arguments.value("-c");
    for (int i = 0; i + 1 < operands.size(); i++) {
      script = operands.get(i).is("-c") ? operands.get(i + 1) : script;
    }
    if (script != null) {
      return Scripts.text(other, Runs.SHELL, script);
    }
    List<Arg> file = arguments.operandsFrom(dash ? 2 : 1);
    if (file.isEmpty()) {
      return interactive(other, Runs.SHELL);
    }
    Scripts.file(other, Runs.SHELL, file.getFirst());
    return Content.UNKNOWN;
  }

  static Content eval(Call call) {
    List<Arg> words = call.rest();
    if (!words.isEmpty() && words.getFirst().is("--")) {
      words = words.subList(1, words.size());
    }
    return words.isEmpty() ? Outputs.NOTHING : Scripts.evaluate(call, Call.joined(words));
  }

  static void source(Call call) {
    String language =
        Scripts.shellLanguage(call.site().text().dialect().name().toLowerCase(Locale.ROOT));
    if (call.rest().isEmpty()) {
      interactive(call, language);
      return;
    }
    if (call.rest().size() > 1) {
      call.scope().set(Scope.POSITIONAL, call.rest().subList(1, call.rest().size()));
    }
    Scripts.source(call, language, call.rest().getFirst());
  }

  /** The action runs later, by when its variables may have been set. */
  static void trap(Call call, Arguments arguments) {
    if (arguments.operands().size() > 1 && !arguments.operands().getFirst().is("-")) {
      Scope later = call.scope().child();
      later.loseSightOfVariables();
      Scripts.evaluate(call.in(later), arguments.operands().getFirst());
    }
  }

  /** tmux's {@code send-keys} and screen's {@code stuff}: text typed into some other shell. */
  static void sendKeys(Call call, Arguments arguments) {
    List<String> operands = Call.texts(arguments.operands());
    int verb =
        Math.max(
            operands.indexOf("stuff"),
            Math.max(operands.indexOf("send-keys"), operands.indexOf("send")));
    if (verb < 0) {
      return;
    }
    StringBuilder typed = new StringBuilder();
    for (String key : operands.subList(verb + 1, operands.size())) {
      typed.append(ENTER.matches(key) ? "\n" : key.equals("Space") ? " " : key);
    }
    String text = typed.toString().replace("\\n", "\n").replace("^M", "\n").replace('\r', '\n');
    int end = text.lastIndexOf('\n');
    if (end > 0) {
      // It is only a guess that a shell is what reads them.
      Scripts.text(
          call.guessed().inFolder(call.word(Arg.UNSEEN)),
          Runs.SHELL,
          call.word(text.substring(0, end)));
    }
  }
}
