package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.shell.Assignment;
import dev.gatemux.gate.shell.Command;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.ParseResult;
import dev.gatemux.gate.shell.Part;
import dev.gatemux.gate.shell.Script;
import dev.gatemux.gate.shell.ShellParser;
import dev.gatemux.gate.shell.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the shell does with a simple command: aliases, assignments, functions, then a program. */
record SimpleCommand(Site site, Scope scope, Command.Simple command) {
  private static final Set<String> DECLARATIONS =
      Set.of("export", "local", "declare", "typeset", "readonly");

  private static final Choice HOOKS =
      Choice.of("*EDITOR VISUAL *PAGER GIT_SSH_COMMAND GIT_EXTERNAL_DIFF *_PASSCOMMAND");

  /**
   * A function this long is a tool's library, such as nvm, and is judged as its script would be.
   */
  private static final int LIBRARY_LENGTH = 2000;

  Content run(Content piped) {
    Redirects redirects = new Redirects(site, scope, command.redirects());
    Content stdin = redirects.input(piped);
    if (command.words().isEmpty()) {
      command.assignments().forEach(assignment -> scope.set(assignment.name(), value(assignment)));
      return redirects.output(command.assignments().isEmpty() ? stdin : Outputs.NOTHING);
    }
    Map<String, String> environment = new HashMap<>();
    for (Assignment assignment : command.assignments()) {
      environment.put(assignment.name(), String.join(" ", Call.texts(value(assignment))));
    }
    Site given = site.with(environment);
    Span span = new Span(command.words().getFirst().start(), command.words().getLast().end());
    Content aliased = aliased(given, span, stdin);
    if (aliased != null) {
      return redirects.output(aliased);
    }
    List<Arg> words = words();
    if (words.isEmpty()) {
      return redirects.output(Outputs.NOTHING);
    }
    Call call = new Call(given, scope, words, stdin, span);
    Dispatch.takesNoAssignment(call, words.getFirst());
    hooks(call.at(site).fed(Call.KEYBOARD), environment);
    if (call.program().equals("tee")) {
      command.words().forEach(word -> Redirects.feed(site, scope, word, stdin));
    }
    return redirects.output(call(call));
  }

  /** {@code PAGER='sh x' git log}: variables that hold a command for the program to run. */
  private static void hooks(Call call, Map<String, String> environment) {
    environment.forEach(
        (name, value) -> {
          if (HOOKS.matches(name) && value.contains(" ")) {
            String file = name.endsWith("EDITOR") ? " " + Arg.UNSEEN : "";
            Scripts.text(call.guessed(), Runs.SHELL, call.word(value + file));
          }
        });
  }

  private List<Arg> value(Assignment assignment) {
    List<Arg> value = new ArrayList<>();
    List<Arg> old = assignment.appends() ? scope.value(assignment.name()) : null;
    List<Part> parts = assignment.value().parts();
    if (assignment.index() != null) {
      Expansion.single(site, scope, assignment.index());
    }
    if (!parts.isEmpty() && parts.getFirst() instanceof Part.Array array) {
      value.addAll(old == null ? List.of() : old);
      array.elements().forEach(element -> value.addAll(Expansion.fields(site, scope, element)));
      site.ledger().spend(value.size());
      return value;
    }
    Arg given = Expansion.single(site, scope, assignment.value());
    if (assignment.name().equals("PROMPT_COMMAND")) {
      Span span = new Span(assignment.start(), assignment.end());
      Scripts.evaluate(new Call(site, scope.child(), List.of(given), Call.KEYBOARD, span), given);
    }
    boolean opaque = given.is(Arg.UNSEEN) || (assignment.appends() && old == null);
    String before = old == null ? "" : old.getFirst().text();
    return List.of(given.with(opaque ? Arg.UNSEEN + assignment.name() : before + given.text()));
  }

  private List<Arg> words() {
    String first = command.words().getFirst().literal();
    boolean declares = first != null && DECLARATIONS.contains(first);
    List<Arg> words = new ArrayList<>();
    for (Word word : command.words()) {
      if (declares) {
        words.add(Expansion.single(site, scope, word));
      } else {
        words.addAll(Expansion.fields(site, scope, word));
      }
    }
    return words;
  }

  /** Reads the command again with its alias written out. One that ends in a space chains on. */
  private @Nullable Content aliased(Site given, Span span, Content stdin) {
    Site inside = given;
    String front = "";
    int rest = span.start();
    for (Word word : command.words()) {
      String name = word.bare();
      String alias =
          name == null ? null : scope.alias(name, !site.trail().passed(Trail.Step.SHELL, ""));
      if (name == null || alias == null || inside.trail().passed(Trail.Step.ALIAS, name)) {
        break;
      }
      inside = inside.within(Trail.Step.ALIAS, name);
      front = front.concat(alias);
      rest = word.end();
      if (!alias.endsWith(" ")) {
        break;
      }
    }
    if (rest == span.start()) {
      return null;
    }
    Text text = site.text();
    String line = front + text.source().substring(rest, span.end());
    Text written = text.inner(line, text.dialect(), span, UnaryOperator.identity());
    return new Walk(inside.reading(written), scope).text(stdin);
  }

  private Content call(Call call) {
    String name = call.words().getFirst().text();
    if (site.trail().passed(Trail.Step.FUNCTION, name)) {
      if (site.trail().multiplies(Trail.Step.FUNCTION, name)) {
        call.finding("shell.fork-bomb");
      }
      // `rm() { rm -i "$@"; }` is a slip for `command rm`, and is judged as what was meant.
      return Dispatch.isKnown(name) ? Dispatch.run(call) : Content.UNKNOWN;
    }
    Scope.Definition function = scope.function(name);
    if (function == null) {
      function = paneFunction(name, call);
    }
    if (function == null) {
      return Dispatch.run(call);
    }
    if (site.text().inFile() && !site.ledger().affordsCall(name)) {
      return Content.UNKNOWN;
    }
    List<Arg> outer = scope.value(Scope.POSITIONAL);
    scope.set(Scope.POSITIONAL, call.rest());
    Site inside = call.site().reading(function.text()).within(Trail.Step.FUNCTION, name);
    Content output = new Walk(inside, scope).command(function.body(), call.stdin());
    scope.set(Scope.POSITIONAL, outer == null ? List.of(Scope.word(Arg.UNSEEN)) : outer);
    return output;
  }

  private Scope.@Nullable Definition paneFunction(String name, Call call) {
    String source = scope.paneFunction(name);
    if (source == null) {
      return null;
    }
    Text text = site.text();
    Dialect dialect = text.dialect();
    if (!(ShellParser.parse(source, dialect) instanceof ParseResult.Parsed(Script script))) {
      call.routine();
      return null;
    }
    site.ledger().spend(source.length() / 4);
    boolean library = source.length() > LIBRARY_LENGTH;
    if (library) {
      call.routine();
    }
    Command body =
        script.commands().size() == 1
                && script.commands().getFirst() instanceof Command.Function whole
                && whole.names().contains(name)
            ? whole.body()
            : new Command.Group(script, 0, source.length());
    return new Scope.Definition(
        body,
        library
            ? text.file(name, source, dialect, call.span())
            : text.inner(source, dialect, call.span(), null));
  }
}
