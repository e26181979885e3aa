package dev.gatemux.panes.hold.watched;

import dev.gatemux.panes.hold.watched.Prompt.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What prompts look like before any has been learned. No text here has trailing spaces. */
final class PromptShapes {
  private static final String SHELL_ENDS = "$#%";
  private static final String ARROWS = "❯❮»›λ➜➤▶→\uE0B0";
  private static final Set<String> MYSQL_CONTINUED = Set.of("->", "'>", "\">", "`>", "/*>");
  private static final Set<String> FOREIGN =
      Set.of(">>>", "...", "(gdb)", "(Pdb)", "(lldb)", "ipdb>", "pry>", "php >");
  private static final Set<String> FOREIGN_NAMES =
      Set.of("ghci", "julia", "scala", "jshell", "lua", "gnuplot", "ftp", "telnet", "octave");
  private static final List<String> CHOICES = List.of("y/n", "yes/no", "[y]", "(y)");

  private PromptShapes() {}

  /** The kind of a prompt that only one program has. */
  static @Nullable Kind ofProgram(String text) {
    String word = text.strip();
    if (FOREIGN.contains(text) || (word.startsWith("In [") && word.endsWith("]:"))) {
      return Kind.FOREIGN;
    }
    Kind postgres = ofPostgres(text);
    if (postgres != null || !word.endsWith(">")) {
      return postgres;
    }
    String name = word.substring(0, word.length() - 1);
    if (name.equals("sqlite") || name.equals("...") || name.endsWith(" ...")) {
      return name.equals("sqlite") ? Kind.SQLITE : Kind.SQLITE_CONTINUED;
    }
    if (name.equals("mysql") || name.startsWith("MariaDB [") || name.startsWith("MySQL [")) {
      return Kind.MYSQL;
    }
    if (MYSQL_CONTINUED.contains(word) && text.startsWith(" ")) {
      return Kind.MYSQL_CONTINUED;
    }
    if (FOREIGN_NAMES.contains(name) || name.startsWith("irb(") || name.startsWith("iex(")) {
      return Kind.FOREIGN;
    }
    return name.equals("sftp") ? Kind.SFTP : isRedis(name) ? Kind.REDIS : null;
  }

  /** {@link Kind#SHELL}, {@link Kind#SHELL_LIKE}, or null. */
  static @Nullable Kind ofShell(String text) {
    if (text.isEmpty() || isQuestion(text)) {
      return null;
    }
    char end = text.charAt(text.length() - 1);
    boolean arrow = ARROWS.indexOf(end) >= 0;
    if (!arrow && SHELL_ENDS.indexOf(end) < 0 && end != '>') {
      return null;
    }
    if (namesUserAndHost(text) && !text.endsWith("->")) {
      return Kind.SHELL;
    }
    String before = text.substring(0, text.length() - 1);
    boolean placeFirst = !before.isEmpty() && "([/~".indexOf(before.charAt(0)) >= 0;
    if (end == '>') {
      boolean path = before.startsWith("~") || before.startsWith("/") || before.startsWith("PS ");
      return path || before.startsWith(":\\", 1) ? Kind.SHELL_LIKE : null;
    }
    boolean percentage = end == '%' && endsInNumber(before);
    boolean oneWord = before.stripTrailing().indexOf(' ') < 0;
    return !percentage && (arrow || oneWord || placeFirst) ? Kind.SHELL_LIKE : null;
  }

  /** The length of an oh-my-zsh prompt, whose arrow comes first: {@code ➜ dir git:(main) ✗}. */
  static int arrowFirst(String row) {
    if (!row.startsWith("➜  ")) {
      return 0;
    }
    int end = endOfWord(row, 3);
    if (row.startsWith(" git:(", end)) {
      end = endOfWord(row, end + 1);
    }
    return row.startsWith(" ✗", end) ? end + 2 : end;
  }

  static boolean isQuestion(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return text.endsWith("?") || text.contains("? ") || CHOICES.stream().anyMatch(lower::contains);
  }

  /** Whether a row ends by asking for something, even if it starts as a prompt does. */
  static boolean asks(String row) {
    String text = row.stripTrailing();
    return text.length() < row.length() && (text.endsWith(":") || isQuestion(text));
  }

  /** Whether a row that is known to come where a shell's prompt is due can be taken for it. */
  static boolean mayBeFirstPrompt(String text) {
    boolean asksForValue = text.endsWith(":") && !namesUserAndHost(text) && !text.contains("~");
    return !text.isBlank() && !isQuestion(text) && !asksForValue && !text.endsWith(".");
  }

  /** {@code db=#}, {@code db=*>}, and with {@code -}, a bracket or a quote while it wants more. */
  private static @Nullable Kind ofPostgres(String text) {
    int at = text.length() - 2;
    if (at < 1 || "#>".indexOf(text.charAt(at + 1)) < 0 || text.indexOf(' ') >= 0) {
      return null;
    }
    if (at > 1 && "*!?".indexOf(text.charAt(at)) >= 0) {
      at--;
    }
    char state = text.charAt(at);
    if (state == '=' || state == '^') {
      return Kind.POSTGRES;
    }
    return "-('\"$*".indexOf(state) >= 0 ? Kind.POSTGRES_CONTINUED : null;
  }

  /** {@code host:6379}, perhaps with {@code [db]} or {@code (TX)} after it, or a socket's name. */
  private static boolean isRedis(String name) {
    if (name.equals("not connected") || name.equals("redis") || name.startsWith("redis /")) {
      return true;
    }
    int port = name.lastIndexOf(':') + 1;
    int end = port;
    while (end < name.length() && Character.isDigit(name.charAt(end))) {
      end++;
    }
    return port > 1
        && end - port >= 4
        && name.indexOf(' ') < 0
        && (end == name.length() || "[(".indexOf(name.charAt(end)) >= 0);
  }

  private static boolean namesUserAndHost(String text) {
    int at = text.indexOf('@');
    return at > 0
        && at + 1 < text.length()
        && Character.isLetterOrDigit(text.charAt(at - 1))
        && Character.isLetterOrDigit(text.charAt(at + 1))
        && text.lastIndexOf('<', at) < 0;
  }

  private static boolean endsInNumber(String text) {
    String word = text.substring(Math.max(text.lastIndexOf(' '), text.lastIndexOf('[')) + 1);
    return !word.isEmpty() && word.chars().allMatch(c -> c == '.' || Character.isDigit(c));
  }

  private static int endOfWord(String row, int from) {
    int space = row.indexOf(' ', from);
    return space < 0 ? row.length() : space;
  }
}
