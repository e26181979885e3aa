package dev.gatemux.gate.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Particulars;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.risk.Tier;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Where a link leads. Only a {@link Web} address is ever given to another program. */
public sealed interface Address permits Web, Address.File, Address.Refused {
  /** What a link's line starts with, for rules and in the log. */
  String MARK = "link:";

  /** A file, which is only pointed at. The host is empty if the link names none. */
  record File(String host, String folder, String name) implements Address {}

  record Refused(String why) implements Address {}

  static Address of(String text) {
    int colon = text.indexOf(':');
    String scheme = text.substring(0, Math.max(0, colon)).toLowerCase(Locale.ROOT);
    String rest = text.substring(colon + 1);
    if (text.chars().anyMatch(Character::isISOControl)) {
      return new Refused("The address holds control characters");
    }
    return switch (scheme) {
      case "http", "https" -> Web.read(scheme, rest);
      case "file" -> file(rest);
      case "" -> new Refused("The address has no scheme; only http and https links are opened");
      default -> new Refused("The scheme " + scheme + ": is refused; only http and https open");
    };
  }

  /** The line that the gate judges for an address. */
  static String line(String address) {
    return MARK + " " + address;
  }

  static Address ofLine(String line) {
    return of(addressIn(line));
  }

  /** Rules see each spelling of the address as a command, so an escape hides nothing from them. */
  static Assessment assess(String line) {
    String given = addressIn(line);
    Span all = Span.all(line);
    Stream<String> spellings = Stream.of(given);
    List<Finding> findings = List.of();
    if (of(given) instanceof Web web) {
      spellings = Stream.of(given, web.target(), web.plain(), web.readable());
      String why = "A program chooses both a link's text and its address.";
      findings = List.of(Finding.of("link.open", Tier.CAUTION, "Opens " + web.host(), all, why));
    }
    List<Invocation> invocations =
        spellings
            .flatMap(spelling -> Stream.of(spelling, decoded(spelling)))
            .distinct()
            .map(
                word ->
                    new Invocation(List.of(MARK, word), null, all, Map.of(), false, null, false))
            .toList();
    Tier tier = findings.isEmpty() ? Tier.SAFE : Tier.CAUTION;
    return new Assessment(
        tier,
        tier,
        findings,
        List.of(),
        invocations,
        List.of(),
        List.of(),
        null,
        null,
        Particulars.NONE);
  }

  /** Without its percent escapes; as it stands if one of them is broken. */
  static String decoded(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException _) {
      return text;
    }
  }

  private static String addressIn(String line) {
    return line.startsWith(line("")) ? line.substring(line("").length()) : line;
  }

  private static Address file(String rest) {
    boolean hosted = rest.startsWith("//");
    int start = hosted ? rest.indexOf('/', 2) : 0;
    if (start < 0 || !rest.startsWith("/")) {
      return new Refused("The file: address has no full path");
    }
    String path = decoded(rest.substring(start));
    int slash = path.lastIndexOf('/');
    return new File(
        hosted ? rest.substring(2, start) : "",
        path.substring(0, Math.max(1, slash)),
        path.substring(slash + 1));
  }
}
