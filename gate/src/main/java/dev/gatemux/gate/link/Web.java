package dev.gatemux.gate.link;

import dev.gatemux.gate.risk.Visible;
import java.net.IDN;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An http or https address. Programs disagree about backslashes, escapes and foreign letters in a
 * host, so the {@link #target} is spelt anew: the host that a person approves is the one opened.
 *
 * @param user what stands before the host, with its {@code @}; or nothing
 * @param host in lower-case ASCII
 * @param port with its colon; or nothing
 * @param tricks what could mislead a reader, a sentence each
 */
public record Web(
    String scheme, String user, String host, String port, String path, List<String> tricks)
    implements Address {
  private static final Pattern PARTS =
      Pattern.compile(
          "[/\\\\]*+([^/\\\\?#]*@)?+(\\[[^]/]*]|[^/\\\\?#:]*)(:\\d{0,5})?([/\\\\?#].*)?",
          Pattern.DOTALL);
  private static final Pattern HOST = Pattern.compile("[a-z0-9_][a-z0-9_.-]*|\\[[0-9a-f:.]+]");
  private static final Pattern NUMBER = Pattern.compile("0x[0-9a-f]+|\\d+");
  private static final Pattern NAME = Pattern.compile("([\\p{L}\\d-]++\\.){1,20}\\p{L}{2,}");
  private static final int IPV4_BYTES = 4;

  /** Java's tables end at Unicode 3.2, and the best-known imitations use later letters. */
  private static final int NEWER_LETTERS = IDN.ALLOW_UNASSIGNED;

  static Address read(String scheme, String rest) {
    Matcher parts = PARTS.matcher(rest);
    if (!parts.matches()) {
      return new Refused("The address has no host and port that can be read");
    }
    String written = parts.group(2).toLowerCase(Locale.ROOT);
    String host;
    try {
      host = dotted(IDN.toASCII(Address.decoded(written), NEWER_LETTERS).toLowerCase(Locale.ROOT));
    } catch (IllegalArgumentException _) {
      host = "";
    }
    if (!HOST.matcher(host).matches()) {
      return new Refused("The address has no valid host");
    }
    String user = part(parts, 1);
    String path = part(parts, 4);
    List<String> tricks = new ArrayList<>();
    if (!user.isEmpty()) {
      tricks.add("What stands before the @ is only a user name. The site is " + host + ".");
    }
    if (path.startsWith("\\") || rest.startsWith("\\") || rest.startsWith("/\\")) {
      tricks.add("A backslash counts as a slash here, so the site is " + host + ".");
    }
    String unicode = IDN.toUnicode(host, NEWER_LETTERS);
    if (!unicode.equals(host)) {
      tricks.add(
          "The host is punycode for "
              + unicode
              + ", whose letters are not all ASCII and may imitate another name.");
    } else if (!written.equals(host)) {
      tricks.add("The host is disguised: it is written as " + written + ".");
    }
    if (!Visible.text(rest).equals(rest)) {
      tricks.add("The address holds hidden characters.");
    }
    path = path.startsWith("\\") ? "/" + path.substring(1) : path;
    return new Web(scheme, user, host, part(parts, 3), path, List.copyOf(tricks));
  }

  /** What the browser is given. */
  public String target() {
    return scheme + "://" + user + host + port + path;
  }

  /** What to say of the text that a link wears, if that is not its address. */
  public List<String> against(String label) {
    String text = label.strip();
    String bare = text.contains("://") ? text : scheme + "://" + text;
    Web claimed = Address.of(bare) instanceof Web web ? web : null;
    if (text.isEmpty() || (claimed != null && claimed.target().equals(target()))) {
      return List.of();
    }
    boolean otherSite =
        claimed != null && !claimed.host.equals(host) && NAME.matcher(claimed.host).matches();
    return List.of(
        "The link's text differs from its address"
            + (claimed != null && otherSite
                ? ": it names " + claimed.host + ", but leads to " + host + "."
                : "."));
  }

  String plain() {
    return scheme
        + "://"
        + (host.endsWith(".") ? host.substring(0, host.length() - 1) : host)
        + path;
  }

  String readable() {
    return scheme + "://" + IDN.toUnicode(host, NEWER_LETTERS) + path;
  }

  private static String part(Matcher parts, int group) {
    return parts.group(group) == null ? "" : parts.group(group);
  }

  /** Browsers take {@code 0x7f.1} and {@code 2130706433} for 127.0.0.1. */
  private static String dotted(String host) {
    List<String> numbers = List.of(host.split("\\.", -1));
    if (!numbers.stream().allMatch(number -> NUMBER.matcher(number).matches())) {
      return host;
    }
    long value = 0;
    for (int at = 0; at < numbers.size(); at++) {
      int bits = Byte.SIZE * (at == numbers.size() - 1 ? IPV4_BYTES - at : 1);
      long number = Long.decode(numbers.get(at));
      if (at >= IPV4_BYTES || number >> bits != 0) {
        throw new IllegalArgumentException("not an IPv4 address");
      }
      value = value << bits | number;
    }
    return (value >> 24)
        + "."
        + (value >> 16 & 255)
        + "."
        + (value >> 8 & 255)
        + "."
        + (value & 255);
  }
}
