package dev.gatemux.audit;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Marks the secrets that are known by their look wherever they stand: addresses with credentials,
 * headers and fields, SQL's passwords, well-known tokens and private keys.
 */
final class SecretShapes {
  private static final int MIN_TOKEN = 16;
  private static final int MAX_USER_INFO = 512;
  private static final String QUOTES = "'\"\\";
  private static final String KEY_MARK = "PRIVATE KEY";

  private static final List<String> TOKEN_PREFIXES =
      List.of(
          "ghp_",
          "gho_",
          "ghu_",
          "ghs_",
          "ghr_",
          "github_pat_",
          "glpat-",
          "glrt-",
          "gldt-",
          "xoxb-",
          "xoxp-",
          "xoxa-",
          "xoxs-",
          "xoxr-",
          "xapp-",
          "AKIA",
          "ASIA",
          "AIza",
          "ya29.",
          "sk-",
          "sk_live_",
          "sk_test_",
          "rk_live_",
          "whsec_",
          "npm_",
          "pypi-",
          "hvs.",
          "hvb.",
          "dop_v1_",
          "dckr_pat_",
          "SG.",
          "hf_",
          "shpat_",
          "tskey-",
          "glsa_",
          "AGE-SECRET-KEY-",
          "GOCSPX-",
          "xai-",
          "gsk_",
          "eyJ");
  private static final List<String> WEBHOOKS =
      List.of("hooks.slack.com/services/", "discord.com/api/webhooks/", "api.telegram.org/bot");
  private static final Set<String> SCHEMES = Set.of("bearer", "basic", "token", "apikey", "digest");
  private static final Set<String> SQL_VERBS =
      Set.of("create", "alter", "set", "grant", "change", "update");

  private final String text;
  private final BitSet hidden;
  private boolean inSql;
  private boolean identified;

  SecretShapes(String text, BitSet hidden) {
    this.text = text;
    this.hidden = hidden;
  }

  void mark() {
    for (int at = 0; at < text.length(); ) {
      int end = skip(at, c -> SecretNames.isNameCharacter((char) c));
      if (end > at) {
        word(at, end);
      }
      // What is hidden needs no second look, which also keeps the scan linear.
      at = hidden.nextClearBit(Math.max(end, at + 1));
    }
    for (String webhook : WEBHOOKS) {
      for (int at = text.indexOf(webhook); at >= 0; at = text.indexOf(webhook, at)) {
        int start = at + webhook.length();
        at = skip(start, SecretShapes::isInValue);
        hidden.set(start, at);
      }
    }
    privateKeys();
  }

  private void word(int start, int end) {
    String word = text.substring(start, end);
    if (text.startsWith("://", end)) {
      address(end + 3, word.startsWith("http"));
      return;
    }
    token(word, start, end);
    field(word, start, end);
    call(word, end);
    driverAddress(word, start, end);
    String lower = word.toLowerCase(Locale.ROOT);
    if (lower.equals("bearer") && text.startsWith(" ", end)) {
      int tokenEnd = skip(end + 1, SecretShapes::isInValue);
      if (tokenEnd - end > MIN_TOKEN) {
        hideUnlessReference(end + 1, tokenEnd);
      }
    }
    if (start > 0
        && text.charAt(start - 1) == '<'
        && text.startsWith(">", end)
        && SecretNames.isSecret(word)) {
      int close = skip(end, c -> c != '<');
      if (text.startsWith("</", close)) {
        hideUnlessReference(end + 1, close);
      }
    }
    inSql |= SQL_VERBS.contains(lower);
    identified |= lower.equals("identified");
    if (identified && (lower.equals("by") || lower.equals("as") || lower.equals("using"))) {
      identified = false;
      sqlValue(end, true);
    } else if (lower.endsWith("key") && text.regionMatches(true, start - 7, "pragma ", 0, 7)) {
      sqlValue(end, false);
    } else if (inSql && (lower.equals("password") || lower.endsWith("_password"))) {
      boolean forUser = text.regionMatches(true, end, " for ", 0, 5);
      int equals =
          forUser ? text.indexOf('=', end, Math.min(text.length(), end + MAX_USER_INFO)) : -1;
      sqlValue(equals < 0 ? end : equals, false);
    }
  }

  /** A password as the first or second argument of a database's own function. */
  private void call(String word, int end) {
    boolean first = word.equalsIgnoreCase("crypt");
    if (text.startsWith("(", end)
        && (first || word.endsWith(".auth") || word.endsWith(".changeUserPassword"))) {
      int before = first ? end : skip(end + 1, c -> c != ',' && c != ')' && c != '(');
      if (first || text.startsWith(",", before)) {
        int value = skip(before + 1, c -> c == ' ');
        if (value < text.length() && QUOTES.indexOf(text.charAt(value)) >= 0) {
          hideQuoted(value);
        }
      }
    }
  }

  /** Go's {@code user:secret@tcp(host)}, an address with no scheme. */
  private void driverAddress(String word, int start, int end) {
    if ((word.equals("tcp") || word.equals("unix"))
        && text.startsWith("@", start - 1)
        && text.startsWith("(", end)) {
      int from = start;
      while (from > 0 && start - from < MAX_USER_INFO && isInValue(text.charAt(from - 1))) {
        from--;
      }
      int colon = text.indexOf(':', from, start);
      if (colon >= 0 && !text.startsWith("://", colon)) {
        hideUnlessReference(colon + 1, start - 1);
      }
    }
  }

  private void token(String word, int start, int end) {
    if (word.length() < MIN_TOKEN) {
      return;
    }
    if (word.charAt(0) == '-' && word.charAt(1) != '-' && word.charAt(2) != '-') {
      // Joined to a flag, as in -tghp_….
      token(word.substring(2), start + 2, end);
    }
    for (String prefix : TOKEN_PREFIXES) {
      // A name such as npm_config_registry has neither digits nor capitals.
      if (word.startsWith(prefix)
          && word.length() - prefix.length() >= MIN_TOKEN - 4
          && looksRandom(word.substring(prefix.length()))) {
        hidden.set(start + prefix.length(), end);
      }
    }
  }

  private static boolean looksRandom(String rest) {
    int run = 0;
    for (int i = 0; i < rest.length() && run < MIN_TOKEN; i++) {
      run = Character.isLetterOrDigit(rest.charAt(i)) ? run + 1 : 0;
    }
    return run == MIN_TOKEN
        || rest.chars().anyMatch(c -> Character.isDigit(c) || Character.isUpperCase(c));
  }

  /** People leave {@code @}, {@code /} and {@code #} in passwords, so the last {@code @} counts. */
  private void address(int start, boolean web) {
    int limit = Math.min(text.length(), start + MAX_USER_INFO);
    int colon = -1;
    int lastAt = -1;
    for (int i = start; i < limit && !Character.isWhitespace(text.charAt(i)); i++) {
      char c = text.charAt(i);
      if (c == '/' && (colon < 0 || lastAt >= 0 || isPort(colon + 1, i))) {
        break;
      }
      colon = c == ':' && colon < 0 ? i : colon;
      lastAt = c == '@' ? i : lastAt;
    }
    if (colon >= 0 && colon < lastAt) {
      hideUnlessReference(colon + 1, lastAt);
    }
    int userEnd = colon >= 0 && colon < lastAt ? colon : lastAt;
    // On the web, a long name with digits and no password is an access token.
    boolean token =
        web
            && userEnd == lastAt
            && userEnd - start >= MIN_TOKEN
            && skip(start, c -> c != '@' && !Character.isDigit(c)) < userEnd;
    if (token || userEnd - start >= 2 * MIN_TOKEN) {
      hideUnlessReference(start, userEnd);
    }
  }

  private boolean isPort(int start, int end) {
    return skip(start, Character::isDigit) == end;
  }

  /** {@code Authorization: x}, {@code "password": "x"} and {@code password = "x"}. */
  private void field(String name, int start, int end) {
    int afterName = skip(end, c -> QUOTES.indexOf(c) >= 0);
    int sign = skip(afterName, c -> c == ' ');
    boolean colon = text.startsWith(":", sign);
    if (!(colon || (sign > end && text.startsWith("=", sign))) || !SecretNames.isSecret(name)) {
      return;
    }
    int value = skip(sign + 1, c -> c == ' ');
    boolean quotedName = start > 0 && QUOTES.indexOf(text.charAt(start - 1)) >= 0;
    boolean header = name.contains("-") || name.equalsIgnoreCase("authorization");
    if (value < text.length() && QUOTES.indexOf(text.charAt(value)) >= 0) {
      // In "Password:" "file" the quote closes the name's own string.
      if (afterName > end || !quotedName || value > sign + 1) {
        hideQuoted(value);
      }
    } else if (colon && quotedName && afterName == end && (header || name.endsWith("ookie"))) {
      hideHeader(value, skip(value, c -> QUOTES.indexOf(c) < 0 && c != '\n'));
    } else if (colon && (value > sign + 1 || header || afterName > end)) {
      int first = skip(value, c -> isInValue(c) && c != ',' && c != '}');
      boolean scheme = SCHEMES.contains(text.substring(value, first).toLowerCase(Locale.ROOT));
      if (!text.startsWith("/", value)) {
        hideHeader(
            value,
            scheme && first < text.length() ? skip(first + 1, SecretShapes::isInValue) : first);
      }
    }
  }

  private void hideHeader(int start, int end) {
    int space = text.indexOf(' ', start, end);
    boolean scheme =
        space > 0 && SCHEMES.contains(text.substring(start, space).toLowerCase(Locale.ROOT));
    hideUnlessReference(scheme ? space + 1 : start, end);
  }

  private void sqlValue(int afterKeyword, boolean mayBeBare) {
    int value = skip(afterKeyword, c -> Character.isWhitespace(c) || c == '=' || c == '(');
    if (value > afterKeyword
        && text.startsWith("'", value + 1)
        && "EeNn".indexOf(text.charAt(value)) >= 0) {
      value++;
    }
    if (value == afterKeyword || value == text.length()) {
      return;
    }
    if (QUOTES.indexOf(text.charAt(value)) >= 0) {
      hideQuoted(value);
    } else if (text.startsWith("$$", value)) {
      int close = text.indexOf("$$", value + 2);
      hidden.set(value + 2, close < 0 ? skip(value, SecretShapes::isInValue) : close);
    } else if (mayBeBare && !text.regionMatches(true, value, "password", 0, 8)) {
      hideUnlessReference(value, skip(value, SecretShapes::isInValue));
    }
  }

  /** The quote may be spelled for a shell as well: {@code \"}, {@code '\''} or {@code '"'"'}. */
  private void hideQuoted(int open) {
    int start = skip(open, c -> QUOTES.indexOf(c) >= 0);
    String quote = text.substring(open, start);
    if (quote.startsWith("\"\"") || (quote.equals("''") && !startsValue(start))) {
      return;
    }
    int end = text.indexOf(quote, start);
    while (end > 0 && quote.length() == 1) {
      boolean doubled = text.startsWith(quote, end + 1) && startsValue(end + 2);
      if (!doubled && text.charAt(end - 1) != '\\') {
        break;
      }
      end = text.indexOf(quote, end + (doubled ? 2 : 1));
    }
    hideUnlessReference(start, end < 0 ? skip(start, SecretShapes::isInValue) : end);
  }

  private boolean startsValue(int at) {
    return at < text.length() && isInValue(text.charAt(at));
  }

  private void privateKeys() {
    for (int begin = text.indexOf("-----BEGIN"); begin >= 0; ) {
      int body = text.indexOf("-----", begin + 5);
      int end = body < 0 ? -1 : text.indexOf("-----END", body);
      end = end < 0 ? text.length() : end;
      if (body > 0 && body + 5 < end && text.substring(begin, body).contains(KEY_MARK)) {
        hidden.set(body + 5, end);
      }
      begin = text.indexOf("-----BEGIN", end);
    }
  }

  private void hideUnlessReference(int start, int end) {
    String value = text.substring(start, end);
    // Quoting is not known here, and a password may start with a dollar: only a likely name stays.
    boolean named =
        value.startsWith("${")
            || value.startsWith("`")
            || value.equals(value.toUpperCase(Locale.ROOT))
            || SecretNames.isSecret(value);
    if (!(named && SecretArguments.isReference(value)) && !value.startsWith("$(")) {
      hidden.set(start, end);
    }
  }

  private static boolean isInValue(int c) {
    return !Character.isWhitespace(c) && c != ';' && QUOTES.indexOf(c) < 0;
  }

  private int skip(int start, IntPredicate over) {
    int at = start;
    while (at < text.length() && over.test(text.charAt(at))) {
      at++;
    }
    return at;
  }
}
