package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Rule;
import dev.gatemux.gate.catalogue.Template;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.paths.SystemPaths;
import dev.gatemux.gate.place.FileView;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.risk.Target;
import dev.gatemux.gate.shell.Quoting;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One command about to run, and the ways to say what it does.
 *
 * @param span where it stands in the site's text
 */
record Call(Site site, Scope scope, List<Arg> words, Content stdin, Span span) {
  /** The standard input of a command to which nothing is piped. */
  static final Content KEYBOARD = Content.of("");

  static List<String> texts(List<Arg> words) {
    List<String> texts = new ArrayList<>(words.size());
    for (Arg word : words) {
      texts.add(word.text());
    }
    return texts;
  }

  /** The words joined by spaces, as ssh and eval join them. */
  static Arg joined(List<Arg> words) {
    String text = String.join(" ", texts(words));
    Span span = spanOf(words);
    boolean known = words.stream().allMatch(Arg::known);
    return new Arg(text, known, false, "", span.start(), span.end(), Outputs.carried(words));
  }

  private static Span spanOf(List<Arg> words) {
    int start = words.getFirst().start();
    return new Span(start, Math.max(start, words.getLast().end()));
  }

  String program() {
    return PathText.name(words.getFirst().text());
  }

  List<Arg> rest() {
    return words.subList(1, words.size());
  }

  Ledger ledger() {
    return site.ledger();
  }

  /** The input as a command passes it on. What a person will type cannot be seen. */
  Content copiedInput() {
    return hasInput() ? stdin : Content.UNKNOWN;
  }

  boolean hasInput() {
    return !stdin.equals(KEYBOARD);
  }

  /** A word made up at this command's place. */
  Arg word(String text) {
    boolean known = !PathText.hasUnseen(text);
    return new Arg(text, known, false, "", span.start(), span.end(), Content.UNKNOWN);
  }

  Call at(Site other) {
    return new Call(other, scope, words, stdin, span);
  }

  Call in(Scope other) {
    return new Call(site, other, words, stdin, span);
  }

  Call fed(Content input) {
    return new Call(site, scope, words, input, span);
  }

  Call guessed() {
    return at(site.guessed());
  }

  /** For what rests on these words' values: it may block only if they can be seen. */
  Call sureIf(boolean known) {
    return known ? this : guessed();
  }

  Call inFolder(Arg folder) {
    Scope moved = scope.child();
    moved.changeFolder(target(folder).path());
    moved.cdWasChecked();
    return in(moved);
  }

  /** This command's work on another host, which starts in a home there. */
  Call onHost(Destination destination, boolean raised) {
    ledger().connects(destination);
    String host = destination.host();
    Site.Machine machine = new Site.Machine(host, host, raised || site.machine().raised());
    return at(site.on(machine)).in(new Scope(Surroundings.UNKNOWN)).inFolder(word(PathText.HOME));
  }

  Call inContainer(String name) {
    Site.Machine machine = site.machine();
    return at(site.on(new Site.Machine(machine.host(), name, machine.raised())))
        .in(new Scope(Surroundings.UNKNOWN));
  }

  /** Judges some of this command's words as a command of their own. */
  Content run(List<Arg> command) {
    return command.isEmpty()
        ? Outputs.NOTHING
        : Dispatch.run(
            new Call(site.within(Trail.Step.WRAPPER), scope, command, stdin, spanOf(command)));
  }

  /** Judges a command that this one puts together, and that therefore cannot be rewritten. */
  Content runBuilt(List<Arg> command) {
    Site inside = site.reading(site.text().uneditable()).within(Trail.Step.WRAPPER);
    return command.isEmpty()
        ? Outputs.NOTHING
        : Dispatch.run(new Call(inside, scope.child(), command, stdin, span));
  }

  void finding(String rule) {
    finding(rule, "");
  }

  void finding(String rule, String subject) {
    finding(rule, subject, "");
  }

  /** With a command to stand in this one's place, unless {@code safer} is empty. */
  void finding(String rule, String subject, String safer) {
    ledger().add(site, span, Ledger.rule(rule), subject, () -> safer.isEmpty() ? null : safer);
  }

  /** With an alternative that is filled in from these arguments. */
  void finding(Rule rule, @Nullable Template safer, Arguments arguments, int named) {
    ledger().add(site, span, rule, "", () -> safer(safer, arguments, named));
  }

  private @Nullable String safer(@Nullable Template template, Arguments arguments, int named) {
    return template == null
        ? null
        : template.fill(arguments, named, this::quote).map(this::withRedirects).orElse(null);
  }

  /** A command to stand in this one's place, with the redirects that lie between its words. */
  String withRedirects(String command) {
    StringBuilder whole = new StringBuilder(command);
    String source = site.text().source();
    for (int i = 1; i < words.size(); i++) {
      int from = words.get(i - 1).end();
      int to = words.get(i).start();
      if (from >= span.start() && from < to && to <= span.end()) {
        String between = source.substring(from, to).replace("\\\n", "").strip();
        whole.append(between.contains("<") || between.contains(">") ? " " + between : "");
      }
    }
    return whole.toString();
  }

  /** Offers the tool's own dry run, filled in from these arguments. */
  void rehearsal(Template form, Arguments arguments, int named) {
    ledger().rehearses(site, span, () -> safer(form, arguments, named));
  }

  String quote(String text) {
    return Quoting.quote(text, site.text().dialect());
  }

  void routine() {
    finding("general.routine", program());
  }

  void effect(Effect effect) {
    ledger().add(effect);
  }

  /** Where this command stands in the judged line. */
  Span lineSpan() {
    return site.text().span(span);
  }

  Target target(Arg path) {
    String text = path.text();
    // A dollar that was quoted or escaped is part of an ordinary name, not PowerShell's $HOME.
    boolean plainDollar =
        text.startsWith("$") && (path.typed().startsWith("'") || path.typed().contains("\\$"));
    String resolved = plainDollar ? null : SystemPaths.onWindows(asMeant(path));
    if (resolved == null) {
      // A tilde that the shell left alone was quoted, and is an ordinary name.
      boolean literal = text.startsWith("~") && !scope.home().equals(PathText.HOME);
      String folder = scope.folder();
      resolved = PathText.resolve(folder, literal ? "./" + text : text);
      if ((text.contains("..") || text.endsWith("/")) && site.isLocal()) {
        ledger().detour(text.startsWith("/") || folder == null ? text : folder + "/" + text);
      }
    }
    boolean known = path.known() && !PathText.hasUnseen(resolved);
    return new Target(resolved, site.machine().name(), known, path.glob());
  }

  /** A Unix shell would expand the {@code $env} of PowerShell's {@code $env:windir}. */
  private static String asMeant(Arg path) {
    return path.typed().startsWith("$env:") ? path.typed() : path.text();
  }

  /** The files where this command runs; none can be seen on another machine. */
  FileView files() {
    return site.isLocal() ? ledger().files() : FileView.NONE;
  }

  FileView.Kind kind(Target target) {
    return target.known() ? files().kind(target.path()) : FileView.Kind.UNKNOWN;
  }
}
