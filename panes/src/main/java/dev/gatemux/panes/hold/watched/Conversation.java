package dev.gatemux.panes.hold.watched;

import dev.gatemux.gate.languages.sql.SqlDialect;
import dev.gatemux.gate.languages.sql.SqlReader;
import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.ParseResult;
import dev.gatemux.gate.shell.ShellParser;
import dev.gatemux.panes.hold.watched.Prompt.Kind;
import dev.gatemux.panes.pty.Running;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What has been learned of one {@link Occupant}: its prompts, its hosts and its unfinished line.
 */
final class Conversation {
  /** How long a line that was typed ahead waits for a prompt, after a command and after a login. */
  private static final Duration COMMAND_TIME = Duration.ofMillis(1500);

  private static final Duration LOGIN_TIME = Duration.ofSeconds(8);

  final Prompts prompts;
  final Hops hops = new Hops();
  private final List<Destination> unseenHosts;
  private Occupant occupant;
  private List<Destination> processHosts = List.of();
  private String unfinished = "";
  private boolean continuationSeen;
  private @Nullable String lastLine;
  private String lastCommand = "";
  private long promptDue;
  private boolean takesText;
  private Prompt lastPrompt = new Prompt("", Kind.SHELL);

  /** {@code unseenHosts} are those that its line logs in to, and that no process will show. */
  Conversation(Occupant occupant, List<Destination> unseenHosts, boolean fresh, long now) {
    this.occupant = occupant;
    this.unseenHosts = unseenHosts;
    prompts = new Prompts(occupant.client(), fresh);
    promptDue = fresh ? now + LOGIN_TIME.toNanos() : now;
  }

  Occupant occupant() {
    return occupant;
  }

  void update(Occupant occupant, List<Destination> processHosts) {
    this.occupant = occupant;
    this.processHosts = processHosts;
  }

  boolean covered() {
    return occupant.covered();
  }

  /** Whether the last command is one that lines of text are typed into. */
  boolean takesText() {
    return takesText;
  }

  /** Until when a prompt is still expected soon. */
  long promptDue() {
    return promptDue;
  }

  /** Every host between the keys and the prompt, outermost first. */
  List<Destination> hosts() {
    List<Destination> hosts = new ArrayList<>(processHosts);
    for (Destination unseen : unseenHosts) {
      if (processHosts.stream().noneMatch(seen -> seen.name().equals(unseen.name()))) {
        hosts.add(unseen);
      }
    }
    hops.hosts().forEach(host -> hosts.add(Destination.named(host)));
    return hosts;
  }

  /** The earlier lines of a command that the program wants more of, each ended by a newline. */
  String unfinished() {
    return unfinished;
  }

  /** Whether the far side has agreed, by its prompt, that the command is unfinished. */
  boolean continuationSeen() {
    return continuationSeen;
  }

  /** Stands for a continuation prompt that shows nothing, as fish's. */
  Prompt continuation() {
    return new Prompt(
        "",
        switch (prompts.last()) {
          case POSTGRES -> Kind.POSTGRES_CONTINUED;
          case MYSQL -> Kind.MYSQL_CONTINUED;
          case SQLITE -> Kind.SQLITE_CONTINUED;
          default -> Kind.SHELL_CONTINUED;
        });
  }

  /** The command that was taking text has been told to end. */
  void textEnded() {
    takesText = false;
  }

  /** A line is being entered at this prompt. */
  void at(Prompt prompt) {
    textEnded();
    prompts.learn(prompt);
    continuationSeen = prompt.kind().continues();
    if (!continuationSeen) {
      lastPrompt = prompt;
      finished();
    }
  }

  void lengthen(String text) {
    setUnfinished(text + "\n");
  }

  /** Some programs forget an unfinished command on Ctrl-C and some do not: the prompt will say. */
  void interrupted() {
    textEnded();
    continuationSeen = false;
  }

  /** Text went by that the far shell may or may not have put in its history. */
  void passedUnread(long now) {
    lastLine = null;
    promptDue = Math.min(promptDue, now + COMMAND_TIME.toNanos());
  }

  /** A line has gone to the far side. */
  void sent(long now) {
    textEnded();
    finished();
    lastLine = null;
    promptDue = now + COMMAND_TIME.toNanos();
  }

  /** This is the last entry of the far shell's history, unless it is one that shells leave out. */
  void remember(String text) {
    lastLine = text.startsWith(" ") || text.contains("\n") ? null : text.strip();
  }

  void finished() {
    setUnfinished("");
  }

  String lastCommand() {
    return lastCommand;
  }

  Prompt lastPrompt() {
    return lastPrompt;
  }

  /** A line that has been sent is known to have been entered at this prompt. */
  void ran(Decision decision, Prompt prompt, long now) {
    lastCommand = decision.command();
    List<String> logins = decision.assessment().logins();
    if (occupant.carrier()) {
      hops.entered(decision.command(), prompt.text(), logins);
    }
    boolean newPrompt = !logins.isEmpty() || decision.command().contains("PS1=");
    takesText = false;
    Kind client = null;
    for (Invocation invocation : decision.assessment().invocations()) {
      newPrompt |= Occupant.prompts(invocation.argv());
      client = client == null ? Occupant.clientKind(invocation.program()) : client;
      takesText |= readsKeyboard(invocation, decision.command());
    }
    if (newPrompt) {
      prompts.expectNew(client);
      promptDue = now + LOGIN_TIME.toNanos();
    }
    if (newPrompt
        || !decision.assessment().hosts().isEmpty()
        || decision.command().contains("exit")) {
      lastLine = null;
    }
  }

  /** The text after history expansion, or null if that cannot be known. */
  @Nullable String expand(String text, boolean windowed) {
    if (prompts.last() != Kind.SHELL || occupant.dialect() == Language.FISH) {
      return text;
    }
    // Only the lines of a here-document are spared, and those are judged as text anyway.
    boolean hereDocument = text.contains("<<") && text.contains("\n");
    String head = hereDocument ? text.substring(0, text.indexOf('\n')) : text;
    String expanded =
        History.repeats(text) ? null : History.expand(head, windowed ? null : lastLine);
    return expanded == null ? null : expanded + text.substring(head.length());
  }

  /** Whether the program at the last prompt would want more before it ran any of this. */
  boolean wantsMore(String text) {
    String lastEntry = text.substring(Math.min(unfinished.length(), text.length()));
    return switch (prompts.last()) {
      case SHELL ->
          parse(text, occupant.dialect()) instanceof ParseResult.Incomplete incomplete
              && (!lastEntry.contains("\n") || incomplete.before().commands().isEmpty());
      case POSTGRES -> !new SqlReader(SqlDialect.POSTGRES).isComplete(text);
      case MYSQL -> !new SqlReader(SqlDialect.MYSQL).isComplete(text);
      case SQLITE -> !new SqlReader(SqlDialect.SQLITE).isComplete(text);
      default -> false;
    };
  }

  /**
   * Another language in which the far side, whose program cannot be seen, might take this text as
   * finished; or null.
   */
  @Nullable Language otherReading(String text, String lastEntry) {
    Language language = prompts.last().language;
    if (language == Language.SQL && (lastEntry.contains(";") || lastEntry.contains("\\"))) {
      return language;
    }
    List<Language> shells = List.of(Language.BASH, Language.ZSH, Language.FISH);
    for (Language shell : occupant.carrier() ? shells : List.<Language>of()) {
      if (parse(text, shell) instanceof ParseResult.Parsed) {
        return shell;
      }
    }
    return null;
  }

  /** The text as a line at the last prompt. */
  Request request(String text, Author author) {
    Language language = prompts.last().language;
    if (language == Language.BASH) {
      Language other = occupant.carrier() ? otherReading(text, "") : null;
      language = other == null ? occupant.dialect() : other;
    }
    return request(text, language, author);
  }

  Request request(String text, Language language, Author author) {
    List<Destination> hosts = hosts();
    return Request.of(text, language, author, surroundings(hosts)).withHosts(hosts);
  }

  private Surroundings surroundings(List<Destination> hosts) {
    if (!hosts.isEmpty()) {
      return Surroundings.remote(hosts.getLast().name());
    }
    Running process = occupant.process();
    String folder = process == null || occupant.carrier() ? null : process.folder();
    if (process == null || folder == null || !process.sharesFiles()) {
      return Surroundings.UNKNOWN;
    }
    String home = process.startedWith("HOME");
    return Surroundings.local(
        folder, Variables.atLeast(home == null ? Map.of() : Map.of("HOME", home)));
  }

  /** Whether it copies what is typed until the input ends, as in {@code cat > notes}. */
  private static boolean readsKeyboard(Invocation invocation, String line) {
    List<String> arguments = invocation.argv().subList(1, invocation.argv().size());
    int pipe = line.indexOf('|');
    boolean fed = line.contains("<") || (pipe >= 0 && pipe < invocation.span().start());
    return !fed
        && switch (invocation.program()) {
          case "cat", "wc", "sort", "base64" -> arguments.stream().allMatch(a -> a.startsWith("-"));
          case "dd" ->
              arguments.stream().noneMatch(a -> a.startsWith("if=") || a.startsWith("count="));
          case "tee", "mail" -> true;
          default -> false;
        };
  }

  private void setUnfinished(String text) {
    unfinished = text;
    continuationSeen &= !text.isEmpty();
    prompts.continuing(!text.isEmpty());
  }

  private static ParseResult parse(String text, Language shell) {
    return ShellParser.parse(text, Dialect.valueOf(shell.name()));
  }
}
