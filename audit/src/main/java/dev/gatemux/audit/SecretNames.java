package dev.gatemux.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Tells from the name of a variable, flag, header or field whether its value is a secret. */
final class SecretNames {
  private static final int MAX_LENGTH = 100;

  /** Found anywhere, since names such as {@code PGPASSWORD} have no breaks. */
  private static final List<String> STEMS =
      List.of(
          "password",
          "passwd",
          "passphrase",
          "passcode",
          "secret",
          "token",
          "credential",
          "apikey",
          "authkey",
          "accesskey",
          "accountkey",
          "privatekey",
          "sshpass",
          "storepass",
          "keypass",
          "authorization",
          "cookie",
          "bearer");

  private static final Set<String> LAST_WORDS =
      Set.of(
          "pass",
          "pwd",
          "pw",
          "auth",
          "pat",
          "sig",
          "signature",
          "creds",
          "otp",
          "psk",
          "jwt",
          "passin",
          "passout",
          "webhook",
          "dsn");

  /** As a last word, these make the value something about a secret and not the secret. */
  private static final Set<String> ABOUT =
      Set.of(
          "file",
          "files",
          "path",
          "dir",
          "name",
          "names",
          "id",
          "ids",
          "arn",
          "ref",
          "url",
          "uri",
          "stdin",
          "fd",
          "type",
          "length",
          "command",
          "cmd",
          "helper",
          "ttl",
          "jar",
          "store",
          "policy",
          "enabled",
          "required",
          "env",
          "tokens",
          "tokenizer",
          "secrets",
          "prompt",
          "authentication",
          "parallelism");

  /** Before {@code key}, these make it a key that is no secret. */
  private static final Set<String> PLAIN_KEYS =
      Set.of(
          "public",
          "pub",
          "sort",
          "primary",
          "foreign",
          "partition",
          "hash",
          "range",
          "host",
          "cache",
          "object",
          "tag",
          "recv",
          "prefix",
          "hot",
          "topology",
          "routing");

  private SecretNames() {}

  static boolean isNameCharacter(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == '.';
  }

  /** Where the name that ends at {@code end} starts. */
  static int start(String text, int end, int limit) {
    int start = end;
    while (start > limit && end - start < MAX_LENGTH && isNameCharacter(text.charAt(start - 1))) {
      start--;
    }
    return start;
  }

  static boolean isSecret(String name) {
    List<String> words = words(name);
    if (words.isEmpty() || words.getFirst().equals("no") || words.getFirst().equals("ask")) {
      return false;
    }
    String last = words.getLast();
    if (name.equals("PWD") || ABOUT.contains(last)) {
      // Vault's secret id is itself a secret.
      return name.toUpperCase(Locale.ROOT).endsWith("SECRET_ID");
    }
    if (last.equals("key")) {
      return words.size() > 1
          ? !PLAIN_KEYS.contains(words.get(words.size() - 2))
          : name.equals("KEY");
    }
    String joined = String.join("", words);
    for (String stem : STEMS) {
      if (joined.contains(stem)) {
        return true;
      }
    }
    return LAST_WORDS.contains(last)
        || (last.endsWith("pass") && !List.of("bypass", "askpass", "compass").contains(last));
  }

  /** Splits at punctuation, digits and the humps of camel case. */
  private static List<String> words(String name) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= name.length(); i++) {
      boolean letter = i < name.length() && Character.isLetter(name.charAt(i));
      boolean hump =
          letter
              && i > 0
              && Character.isUpperCase(name.charAt(i))
              && Character.isLowerCase(name.charAt(i - 1));
      if (!letter || hump) {
        if (i > start) {
          words.add(name.substring(start, i).toLowerCase(Locale.ROOT));
        }
        start = letter ? i : i + 1;
      }
    }
    return words;
  }
}
