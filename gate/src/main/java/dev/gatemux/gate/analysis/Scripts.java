package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.languages.Readers;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.risk.Particulars;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.risk.Target;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.ShellParser;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Judges text that a command runs, given as an argument, in a file or on its input. */
final class Scripts {
  private static final Choice SHELLS = Choice.of("sh bash dash ash ksh mksh zsh fish");

  private static final Choice PROGRAMMING =
      Choice.of("python perl javascript ruby php powershell* cmd* applescript");

  /** By their specification these only set variables. */
  private static final Choice RELEASE_FILES =
      Choice.of("/etc/os-release /usr/lib/os-release /etc/lsb-release");

  /** Enough to find the interpreter line, so that a large binary is not read. */
  private static final int HEAD_BYTES = 256;

  private Scripts() {}

  /** The language name for a shell: {@code zsh} and {@code fish} have grammars of their own. */
  static String shellLanguage(String program) {
    return program.equals("zsh") || program.equals("fish") ? program : Runs.SHELL;
  }

  static boolean isProgramming(String language) {
    return PROGRAMMING.matches(language);
  }

  static @Nullable Dialect dialect(String language) {
    return switch (language) {
      case Runs.SHELL -> Dialect.BASH;
      case "zsh" -> Dialect.ZSH;
      case "fish" -> Dialect.FISH;
      default -> null;
    };
  }

  /** An argument run by a new shell or interpreter. */
  static Content text(Call call, String language, Arg script) {
    Dialect dialect = dialect(language);
    Call child = dialect == null ? call : newShell(call);
    return read(child, language, script, dialect == null ? call.site().text().dialect() : dialect);
  }

  /** An argument run by the shell that is already there, as by {@code eval}. */
  static Content evaluate(Call call, Arg script) {
    if (!script.known()) {
      call.scope().loseSightOfVariables();
    }
    return read(call, Runs.SHELL, script, call.site().text().dialect());
  }

  private static Call newShell(Call call) {
    Scope scope = call.scope().child();
    call.site().environment().forEach((name, value) -> scope.set(name, List.of(call.word(value))));
    return call.in(scope).at(call.site().within(Trail.Step.SHELL));
  }

  private static Content read(Call call, String language, Arg script, Dialect dialect) {
    if (script.content().fetched() && script.text().strip().startsWith(Arg.UNSEEN)) {
      return fetched(call, language);
    }
    if (script.is(Arg.UNSEEN) && !script.content().files().isEmpty()) {
      return input(call.fed(script.content()), language);
    }
    Span at = new Span(script.start(), script.end());
    boolean whole = script.known() && !at.equals(call.span()) && !script.text().contains("\n");
    boolean shell = dialect(language) != null;
    boolean alone = !script.typed().isEmpty() || startsItsWord(call, script);
    UnaryOperator<String> spell = shell && whole && alone ? call::quote : null;
    Text text = call.site().text().inner(script.text(), dialect, shell ? at : call.span(), spell);
    return judge(call.at(call.site().reading(text).within(Trail.Step.WRAPPER)), language);
  }

  /**
   * Part of a word, as in {@code --command=x} or {@code alias.x=y}, cannot take the word's place.
   */
  private static boolean startsItsWord(Call call, Arg script) {
    String source = call.site().text().source();
    int at = script.start();
    while (source.startsWith("'", at) || source.startsWith("\"", at)) {
      at++;
    }
    return source.startsWith(script.text().split(" ", 2)[0], at);
  }

  private static Content judge(Call call, String language) {
    if (dialect(language) != null) {
      return new Walk(call.site(), call.scope()).text(call.stdin());
    }
    String source = call.site().text().source();
    call.ledger().spend(source.length() / 4);
    if (!call.site().text().inFile()) {
      call.ledger().add(new Particulars.Code(source, call.scope().folder(), call.site().isLocal()));
    }
    Call whole = new Call(call.site(), call.scope(), call.words(), Call.KEYBOARD, Span.all(source));
    Readers.named(language).read(source, new CallReport(whole));
    return Content.UNKNOWN;
  }

  /** The whole of the site's text, typed at that language's own prompt. */
  static void typed(Site site, Scope scope, String language) {
    Span all = Span.all(site.text().source());
    judge(new Call(site, scope, List.of(Scope.word(language)), Call.KEYBOARD, all), language);
  }

  /** Whether a path is a download: a process substitution, or a file that the line has saved. */
  static boolean isFetched(Call call, Arg path) {
    Content content =
        path.text().startsWith("/dev/fd/")
            ? path.content()
            : call.ledger().files().written(key(call.target(path)));
    return content != null && content.fetched();
  }

  static Content fetched(Call call, String language) {
    // A database that is fed from the network loads data; it does not hand over the machine.
    boolean runs = isProgramming(language) || dialect(language) != null;
    // In the shell's place at the end of the pipe, a pager shows what would have run.
    boolean piped =
        call.stdin().fetched() && call.words().stream().noneMatch(word -> word.content().fetched());
    call.finding(
        runs ? "downloads.run" : "general.unseen-command", "", runs && piped ? "less" : "");
    return Content.UNKNOWN;
  }

  /** The standard input, run by a new shell or interpreter. */
  static Content input(Call call, String language) {
    Content input = call.stdin();
    Call drained = call.fed(Call.KEYBOARD);
    String text = input.text();
    if (input.fetched() && (text == null || text.strip().startsWith(Arg.UNSEEN))) {
      return fetched(call, language);
    }
    if (text != null) {
      return text(drained, language, call.word(text));
    }
    call.finding("general.unseen-command");
    for (Arg file : input.files()) {
      if (file.known()) {
        open(newShell(drained), language, file.text(), PathText.name(file.text()));
      }
    }
    return Content.UNKNOWN;
  }

  /** A file run by a new shell or interpreter. */
  static void file(Call call, String language, Arg path) {
    source(newShell(call), language, path);
  }

  /** A file run by the shell that is already there. */
  static void source(Call call, String language, Arg path) {
    if (path.is("-") || path.is("/dev/stdin")) {
      input(call.fed(call.copiedInput()), language);
      return;
    }
    if (path.text().startsWith("/dev/fd/")) {
      input(call.fed(path.content()), language);
      return;
    }
    if (!RELEASE_FILES.matches(path.text())) {
      call.finding("shell.script", path.text());
    }
    Target target = call.target(path);
    if (!target.known() || !open(call, language, key(target), path.text())) {
      call.scope().loseSightOfVariables();
    }
  }

  /** Runs a program's file if it is a shell script, and says whether it was. */
  static boolean execute(Call call, Arg path) {
    Target target = call.target(path);
    if (isFetched(call, path)) {
      call.finding("downloads.run");
      return true;
    }
    String head = target.known() ? content(call, key(target), HEAD_BYTES) : null;
    String language = head == null ? null : interpreter(head);
    if (language == null) {
      return false;
    }
    Call shell = newShell(call);
    shell.scope().set("0", List.of(path));
    shell.scope().set(Scope.POSITIONAL, call.rest());
    return open(shell, language, key(target), path.text());
  }

  /** The name under which {@link LineFiles} keeps a path; only a local one starts with a slash. */
  static String key(Target target) {
    return target.host() == null ? target.path() : target.host() + ":" + target.path();
  }

  /** The shell named by the first line; a text file that names none is run by sh. */
  static @Nullable String interpreter(String head) {
    if (!head.startsWith("#!")) {
      return head.indexOf('\0') < 0 ? Runs.SHELL : null;
    }
    StringTokenizer words = new StringTokenizer(head.lines().findFirst().orElse("").substring(2));
    while (words.hasMoreTokens()) {
      String program = PathText.name(words.nextToken()).toLowerCase(Locale.ROOT);
      if (SHELLS.matches(program)) {
        return shellLanguage(program);
      }
    }
    return null;
  }

  private static @Nullable String content(Call call, String key, int maxBytes) {
    LineFiles files = call.ledger().files();
    Content written = files.written(key);
    return written != null && written.text() != null
        ? written.text()
        : files.text(key, maxBytes).orElse(null);
  }

  private static boolean open(Call call, String language, String key, String name) {
    Trail trail = call.site().trail();
    if (trail.passed(Trail.Step.FILE, key)) {
      if (trail.multiplies(Trail.Step.FILE, key)) {
        call.finding("shell.fork-bomb");
      }
      return true;
    }
    Content written = call.ledger().files().written(key);
    if (written != null && written.fetched()) {
      fetched(call, language);
      return true;
    }
    String content = content(call, key, ShellParser.MAX_LENGTH);
    if (content == null || content.startsWith("\u001f") || content.startsWith("\u007fELF")) {
      return false;
    }
    call.ledger().allowForFile(key, content);
    Dialect dialect = dialect(language);
    Text outer = call.site().text();
    Dialect grammar = dialect == null ? outer.dialect() : dialect;
    // What the line has just written is the line's own text, not a file of unknown age.
    Text text =
        written != null && written.text() != null
            ? outer.inner(content, grammar, call.span(), null)
            : outer.file(name, content.replace("\r\n", "\n"), grammar, call.span());
    judge(call.at(call.site().reading(text).within(Trail.Step.FILE, key)), language);
    return true;
  }
}
