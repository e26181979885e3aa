package dev.gatemux.gate.analysis;

import dev.gatemux.gate.languages.Readers;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.shell.Command;
import dev.gatemux.gate.shell.ParseResult;
import dev.gatemux.gate.shell.Script;
import dev.gatemux.gate.shell.ShellParser;
import dev.gatemux.gate.shell.Word;
import java.util.ArrayList;
import java.util.List;

/**
 * Visits everything in a syntax tree that could run, whether or not its condition holds. Each visit
 * takes what is known of the standard input and gives what is known of the output.
 */
record Walk(Site site, Scope scope) {
  private static final int MAX_ROUNDS = 64;
  private static final int MAX_ROUNDS_IN_FILE = 6;
  private static final int CHARACTERS_PER_WORK = 4;

  /** Parses and walks the site's text. */
  Content text(Content stdin) {
    Text text = site.text();
    site.ledger().spend(text.source().length() / CHARACTERS_PER_WORK);
    return switch (ShellParser.parse(text.source(), text.dialect())) {
      case ParseResult.Parsed(Script script) -> script(script, stdin);
      case ParseResult.Incomplete(String reason, int at, Script before) ->
          unreadable("it is incomplete: " + reason, at, before, stdin);
      case ParseResult.Invalid(String reason, int at, Script before) ->
          unreadable("it does not parse: " + reason, at, before, stdin);
      case ParseResult.PastLimit(String reason) -> throw new PastLimit(reason);
    };
  }

  private Content unreadable(String why, int at, Script before, Content stdin) {
    String windows = site.text().inFile() ? null : Readers.windowsLanguageOf(site.text().source());
    if (windows != null) {
      Scripts.typed(site, scope, windows);
    } else if (site.certain() && (site.ledger().isReview() || !mayGoOnUnread(before))) {
      Finding.Source source = site.text().lineOf(new Span(at, at));
      String what = source == null ? "This line" : source.file() + ":" + source.line();
      site.ledger().doubt(what + " could not be read, because " + why);
    }
    return script(before, stdin);
  }

  /**
   * Many a working script leaves before its payload or another language begins, and a library that
   * a script loads may hold another shell's syntax. Neither is a reason to ask, nor is text that a
   * script puts together from values that cannot be seen.
   */
  private boolean mayGoOnUnread(Script before) {
    return site.text().inFile()
        && (site.trail().step() != Trail.Step.FILE
            || site.trail().count(Trail.Step.FILE) > 1
            || before.commands().stream().anyMatch(Walk::leaves));
  }

  private static boolean leaves(Command command) {
    return command instanceof Command.Simple simple
        && !simple.words().isEmpty()
        && ("exit".equals(simple.words().getFirst().literal())
            || ("exec".equals(simple.words().getFirst().literal()) && simple.words().size() > 1));
  }

  Content script(Script script, Content stdin) {
    List<Content> outputs = new ArrayList<>();
    for (Command command : script.commands()) {
      outputs.add(command(command, stdin));
    }
    return Outputs.inTurn(outputs);
  }

  Content command(Command command, Content stdin) {
    return switch (command) {
      case Command.Simple simple -> new SimpleCommand(site, scope, simple).run(stdin);
      case Command.Pipeline pipeline -> {
        Content flowing = stdin;
        for (Command stage : pipeline.stages()) {
          flowing = apart(Trail.Step.FORK).command(stage, flowing);
        }
        yield flowing;
      }
      case Command.Chain chain -> chain(chain, stdin);
      case Command.Background job -> apart(Trail.Step.FORK).command(job.command(), stdin);
      case Command.Negated negated -> command(negated.command(), stdin);
      case Command.Subshell subshell ->
          new Walk(site, scope.child()).script(subshell.body(), stdin);
      case Command.Group group -> script(group.body(), stdin);
      case Command.If choice -> {
        choice.branches().forEach(branch -> script(branch.condition(), stdin));
        scope.cdWasChecked();
        List<Script> bodies = new ArrayList<>();
        choice.branches().forEach(branch -> bodies.add(branch.body()));
        bodies.add(choice.otherwise());
        yield branches(bodies, stdin);
      }
      case Command.While loop -> {
        script(loop.condition(), stdin);
        Site inside = isEndless(loop) ? site : site.within(Trail.Step.BRANCH);
        yield new Walk(inside, scope).script(loop.body(), stdin);
      }
      case Command.For loop -> loop(loop, stdin);
      case Command.Case choice -> {
        Expansion.single(site, scope, choice.subject());
        choice.arms().forEach(arm -> fields(arm.patterns()));
        yield branches(choice.arms().stream().map(Command.Arm::body).toList(), stdin);
      }
      case Command.Function function -> {
        Scope.Definition definition = new Scope.Definition(function.body(), site.text());
        function.names().forEach(name -> scope.define(name, definition));
        yield Outputs.NOTHING;
      }
      case Command.AnonymousFunction function -> {
        Scope inside = scope.child();
        inside.set(Scope.POSITIONAL, fields(function.arguments()));
        yield new Walk(site, inside).command(function.body(), stdin);
      }
      case Command.Test test -> {
        Builtins.tested(scope, fields(test.words()));
        yield Outputs.NOTHING;
      }
      case Command.Arithmetic arithmetic -> {
        Expansion.single(site, scope, arithmetic.expression());
        yield Outputs.NOTHING;
      }
      case Command.Redirected redirected -> {
        Redirects redirects = new Redirects(site, scope, redirected.redirects());
        yield redirects.output(command(redirected.command(), redirects.input(stdin)));
      }
    };
  }

  private static boolean isEndless(Command.While loop) {
    List<Command> condition = loop.condition().commands();
    return condition.size() == 1
        && condition.getFirst() instanceof Command.Simple test
        && test.words().size() == 1
        && (":".equals(test.words().getFirst().literal())
            || "true".equals(test.words().getFirst().literal()));
  }

  private Walk apart(Trail.Step step) {
    return new Walk(site.within(step), scope.child());
  }

  private Content chain(Command.Chain chain, Content stdin) {
    List<Content> outputs = new ArrayList<>();
    outputs.add(command(chain.commands().getFirst(), stdin));
    Site conditional = site.within(Trail.Step.BRANCH);
    for (int i = 1; i < chain.commands().size(); i++) {
      scope.cdWasChecked();
      outputs.add(new Walk(conditional, scope).command(chain.commands().get(i), stdin));
    }
    return chain.joints().contains(Command.Joint.OR)
        ? Outputs.oneOf(outputs)
        : Outputs.inTurn(outputs);
  }

  private Content branches(List<Script> bodies, Content stdin) {
    List<Scope> scopes = new ArrayList<>();
    List<Content> outputs = new ArrayList<>();
    for (Script body : bodies) {
      Walk branch = apart(Trail.Step.BRANCH);
      outputs.add(branch.script(body, stdin));
      scopes.add(branch.scope);
    }
    scope.merge(scopes);
    return Outputs.oneOf(outputs);
  }

  /** One round for each item; when work runs short, only for the first. */
  private Content loop(Command.For loop, Content stdin) {
    int rounds = site.text().inFile() ? MAX_ROUNDS_IN_FILE : MAX_ROUNDS;
    List<Arg> items = Batches.atMost(rounds, fields(loop.items()));
    Walk body = new Walk(site.within(Trail.Step.BRANCH), scope);
    List<Content> outputs = new ArrayList<>();
    int done = 0;
    for (; done < items.size() && (done == 0 || !site.ledger().isShortOfWork()); done++) {
      List<Arg> item = List.of(items.get(done));
      loop.names().forEach(name -> scope.set(name, item));
      outputs.add(body.script(loop.body(), stdin));
    }
    if (done == 0) {
      loop.names().forEach(scope::hide);
      outputs.add(body.script(loop.body(), stdin));
    }
    return Outputs.inTurn(outputs);
  }

  private List<Arg> fields(List<Word> words) {
    List<Arg> fields = new ArrayList<>();
    words.forEach(word -> fields.addAll(Expansion.fields(site, scope, word)));
    return fields;
  }
}
