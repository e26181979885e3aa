package dev.gatemux.audit;

import dev.gatemux.gate.risk.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Marks the secrets that are known by their place in a command: assignments, the values of flags,
 * and what is piped to a program that reads a password. Quoted text is read again as a command,
 * since that is what ssh and {@code sh -c} do with it.
 */
final class SecretArguments {
  private static final int MAX_DEPTH = 6;
  private static final String SEPARATORS = ";|&()`\n";

  /** After these, a quoted {@code name=value} is one assignment and not a command line. */
  private static final Set<String> ASSIGNING =
      Set.of(
          "-e",
          "--env",
          "export",
          "env",
          "--set",
          "--set-string",
          "--build-arg",
          "-var",
          "-F",
          "--data-urlencode",
          "--from-literal");

  private static final List<String> ORACLE = List.of("sqlplus", "expdp", "impdp", "sqlldr", "rman");

  private final String text;
  private final BitSet hidden;

  SecretArguments(String text, BitSet hidden) {
    this.text = text;
    this.hidden = hidden;
  }

  void mark() {
    commands(0, text.length(), 0);
  }

  private void commands(int start, int end, int depth) {
    List<Span> piped = List.of();
    List<Span> words = new ArrayList<>();
    for (int at = start; at <= end; ) {
      char c = at < end ? text.charAt(at) : '\n';
      if (SEPARATORS.indexOf(c) >= 0) {
        command(words, piped, depth);
        piped = c == '|' ? words : List.of();
        words = new ArrayList<>();
        at++;
      } else if (Character.isWhitespace(c) || text.startsWith("\\\n", at)) {
        at += c == '\\' ? 2 : 1;
      } else {
        words.add(new Span(at, wordEnd(at, end)));
        at = words.getLast().end();
      }
    }
    command(words, piped, depth);
  }

  private int wordEnd(int start, int end) {
    int at = start;
    while (at < end
        && !Character.isWhitespace(text.charAt(at))
        && SEPARATORS.indexOf(text.charAt(at)) < 0) {
      at = after(at, end);
    }
    return at;
  }

  /** Past one character, one escape or one quoted stretch. An open quote runs to the end. */
  private int after(int at, int end) {
    String quote = quoteAt(at);
    if (quote.isEmpty()) {
      return Math.min(end, at + (text.charAt(at) == '\\' ? 2 : 1));
    }
    for (int i = at + quote.length(); i < end; i++) {
      if (text.startsWith(quote, i)) {
        return Math.min(end, i + quote.length());
      }
      i += quote.equals("\"") && text.charAt(i) == '\\' ? 1 : 0;
    }
    return end;
  }

  /** Inside double quotes, the next level's quote is written with a backslash. */
  private String quoteAt(int at) {
    return switch (text.charAt(at)) {
      case '\'' -> "'";
      case '"' -> "\"";
      default -> text.startsWith("\\\"", at) ? "\\\"" : "";
    };
  }

  private void command(List<Span> words, List<Span> piped, int depth) {
    Set<String> earlier = new HashSet<>();
    String previous = "";
    for (Span word : words) {
      String spelled = word.in(text);
      argument(word, spelled, previous, earlier);
      inside(word, ASSIGNING.contains(previous), SecretFlags.storesSecrets(earlier), depth);
      String bare = spelled.substring(spelled.lastIndexOf('/') + 1);
      earlier.add(bare.startsWith("-") ? bare : bare.toLowerCase(Locale.ROOT));
      previous = spelled;
    }
    if (SecretFlags.readsSecret(earlier)) {
      hideInput(words, piped);
    }
    hideLastWord(words, earlier);
  }

  private void argument(Span word, String spelled, String previous, Set<String> earlier) {
    boolean isFlag = spelled.startsWith("-");
    if (previous.startsWith("-") && !previous.contains("=")) {
      SecretFlags.Form form = SecretFlags.form(previous, earlier);
      if (form == SecretFlags.Form.AFTER_USER) {
        hideAfterUser(word.start(), word.end());
      } else if (form == SecretFlags.Form.VALUE || (!isFlag && SecretNames.isSecret(previous))) {
        hide(word.start(), word.end());
      }
    } else if (!isFlag && !previous.isEmpty() && !previous.contains("=")) {
      if (SecretFlags.precedesSecret(previous, earlier)
          && !spelled.equals("=")
          && !spelled.equalsIgnoreCase("for")) {
        hide(word.start(), word.end());
      } else if (spelled.indexOf('/') > 0
          && !spelled.contains("=")
          && ORACLE.stream().anyMatch(earlier::contains)) {
        int host = spelled.lastIndexOf('@');
        hide(word.start() + spelled.indexOf('/') + 1, host > 0 ? word.start() + host : word.end());
      }
    }
    int quote = spelled.length() > 2 && quoteAt(word.start()).length() == 1 ? 1 : 0;
    int lead = SecretFlags.lead(spelled.substring(quote), earlier);
    if (lead > 0) {
      hide(word.start() + quote + lead, word.end() - quote);
    }
    if (isFlag && spelled.length() > 2) {
      int value = spelled.startsWith("--") ? spelled.indexOf('=') : 2;
      SecretFlags.Form form =
          value < 0 ? null : SecretFlags.form(spelled.substring(0, value), earlier);
      int start = word.start() + (value == 2 ? 2 : value + 1);
      if (form == SecretFlags.Form.AFTER_USER) {
        hideAfterUser(start, word.end());
      } else if (form != null) {
        hide(start, word.end());
      }
    }
    // A bundle that ends in the flag, as in curl -su user:secret.
    if (previous.length() > 2 && previous.startsWith("-") && previous.charAt(1) != '-') {
      String last = "-" + previous.charAt(previous.length() - 1);
      if (SecretFlags.form(last, earlier) == SecretFlags.Form.AFTER_USER) {
        hideAfterUser(word.start(), word.end());
      }
    }
  }

  /** Looks in a word for assignments, and in its quoted stretches for commands. */
  private void inside(Span word, boolean assigning, boolean allSecret, int depth) {
    boolean assigned = false;
    for (int at = word.start(); at < word.end(); ) {
      int next = after(at, word.end());
      String quote = quoteAt(at);
      if (!quote.isEmpty()) {
        int start = Math.min(next, at + quote.length());
        int end =
            Math.max(
                start, next - (text.startsWith(quote, next - quote.length()) ? quote.length() : 0));
        quoted(start, end, assigning || assigned, allSecret, depth);
      } else if (text.charAt(at) == '=') {
        if (assignsSecret(at, word.start(), allSecret)) {
          hide(at + 1, word.end());
          // What is left in view is a reference, or a substitution with a command in it.
          allSecret = false;
          if (hidden.get(word.end() - 1)) {
            return;
          }
        }
        assigned = true;
      }
      at = next;
    }
  }

  private void quoted(int start, int end, boolean assigning, boolean allSecret, int depth) {
    int equals = start;
    while (equals < end && SecretNames.isNameCharacter(text.charAt(equals))) {
      equals++;
    }
    if (equals < end
        && text.charAt(equals) == '='
        && (assigning || allSecret)
        && assignsSecret(equals, start, allSecret)) {
      hide(equals + 1, end);
    } else if (depth < MAX_DEPTH) {
      commands(start, end, depth + 1);
    }
  }

  private boolean assignsSecret(int equals, int limit, boolean allSecret) {
    int end = equals > limit && text.charAt(equals - 1) == '+' ? equals - 1 : equals;
    int start = SecretNames.start(text, end, limit);
    String name = text.substring(start, end);
    boolean inQuery = start > 0 && "?&".indexOf(text.charAt(start - 1)) >= 0;
    return SecretNames.isSecret(name)
        || (inQuery && name.equals("key"))
        || (allSecret && !name.isEmpty() && !name.startsWith("-"));
  }

  private void hideInput(List<Span> words, List<Span> piped) {
    boolean printed = false;
    for (Span word : piped) {
      String spelled = word.in(text);
      if (printed && !spelled.equals("-n") && !spelled.equals("-e")) {
        hide(word.start(), word.end());
      }
      printed |= spelled.equals("echo") || spelled.equals("printf");
    }
    for (int i = 0; i < words.size(); i++) {
      Span word = words.get(i);
      if (text.startsWith("<<<", word.start())) {
        boolean alone = word.end() - word.start() == 3 && i + 1 < words.size();
        hide(
            alone ? words.get(i + 1).start() : word.start() + 3,
            words.get(alone ? i + 1 : i).end());
      }
    }
  }

  /** Redis's AUTH, {@code htpasswd -b} and their like end with the password. */
  private void hideLastWord(List<Span> words, Set<String> all) {
    if (words.size() < 2) {
      return;
    }
    boolean auth =
        all.contains("auth")
            && !words.getLast().in(text).equalsIgnoreCase("auth")
            && (all.contains("redis-cli") || words.getFirst().in(text).equalsIgnoreCase("auth"));
    boolean batch =
        all.contains("htpasswd")
            && all.stream().anyMatch(w -> w.startsWith("-") && w.contains("b"));
    boolean rabbit = all.contains("add_user") || all.contains("change_password");
    String last = words.getLast().in(text);
    boolean hashed =
        (words.getFirst().in(text).equals("mkpasswd")
                || (all.contains("openssl") && all.contains("passwd")))
            && !last.startsWith("-")
            && !last.equals("passwd");
    if (words.size() > 3
        && all.contains("net")
        && words.get(1).in(text).equalsIgnoreCase("user")
        && !words.get(3).in(text).startsWith("/")) {
      hide(words.get(3).start(), words.get(3).end());
    }
    if (auth || batch || rabbit || hashed || all.contains("wpa_passphrase")) {
      hide(words.getLast().start(), words.getLast().end());
    }
  }

  private void hideAfterUser(int start, int end) {
    for (int at = start; at < end; at++) {
      if (":%,".indexOf(text.charAt(at)) >= 0) {
        boolean quoted = !quoteAt(start).isEmpty() && text.charAt(end - 1) == text.charAt(start);
        hide(at + 1, quoted ? end - 1 : end);
        return;
      }
    }
  }

  /** Hides a value, within its quotes if it has just one pair. */
  private void hide(int from, int to) {
    if (from >= to) {
      return;
    }
    String quote = quoteAt(from);
    boolean wrapped =
        !quote.isEmpty()
            && to - from >= 2 * quote.length()
            && after(from, to) == to
            && text.startsWith(quote, to - quote.length());
    int start = wrapped ? from + quote.length() : from;
    int end = wrapped ? to - quote.length() : to;
    String value = text.substring(start, end);
    if (!quote.equals("'")) {
      if (isReference(value)) {
        return;
      }
      int command = value.indexOf("$(");
      end = command < 0 ? end : start + command;
    }
    hidden.set(start, end);
  }

  /** {@code $NAME} or {@code ${NAME}}; a lone dollar is the start of {@code $(…)}. */
  static boolean isReference(String value) {
    if (!value.startsWith("$")) {
      return value.startsWith("`");
    }
    boolean braced = value.startsWith("${") && value.endsWith("}");
    String name = braced ? value.substring(2, value.length() - 1) : value.substring(1);
    return name.chars().allMatch(c -> c == '_' || Character.isLetterOrDigit(c));
  }
}
