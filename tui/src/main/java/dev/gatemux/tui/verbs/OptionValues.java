package dev.gatemux.tui.verbs;

import dev.gatemux.panes.session.Option;
import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads options' names and values as tmux does, with its complaints. */
final class OptionValues {
  /** An index leaves room to count on from it. */
  private static final int MAX_NUMBER = 1_000_000_000;

  /** How the names of tmux's other options start, to tell those from a slip of the finger. */
  private static final String ONLY_IN_TMUX =
      "activity-action aggressive-resize allow- alternate-screen assume-paste-time backspace"
          + " bell-action clock-mode- command-alias copy-mode- cursor- default-client-"
          + " destroy-unattached display-panes- editor exit-unattached extended-keys"
          + " fill-character history-file key-table lock- menu- message- mode-style monitor-silence"
          + " pane-active-border- pane-border- pane-colours pane-scrollbars popup- prompt-"
          + " remain-on-exit-format scroll-on-clear set-titles silence-action status- terminal-"
          + " user-keys visual- window-active-style window-status- window-style wrap-search"
          + " xterm-keys";

  private OptionValues() {}

  /** An option by its name, or by a beginning that only one has. */
  static Option named(String name) {
    Option exact = Option.named(name);
    if (exact != null) {
      return exact;
    }
    if (Stream.of(ONLY_IN_TMUX.split(" ")).anyMatch(name::startsWith)) {
      throw new VerbException("unsupported option: " + name);
    }
    List<Option> begun =
        Arrays.stream(Option.values()).filter(each -> each.label().startsWith(name)).toList();
    if (begun.size() != 1) {
      throw new VerbException((begun.isEmpty() ? "invalid" : "ambiguous") + " option: " + name);
    }
    return begun.getFirst();
  }

  /** The value to store. With none given, a switch goes to its other position. */
  static String checked(Option option, @Nullable String given, String before) {
    if (given == null || (given.isEmpty() && option.type() == Option.Type.FLAG)) {
      return toggled(option, before);
    }
    return switch (option.type()) {
      case FLAG -> flag(given);
      case NUMBER -> number(given, 0, MAX_NUMBER);
      case KEY -> key(given);
      case SIZE -> size(given);
      case EXTENT ->
          given.endsWith("%")
              ? number(given.substring(0, given.length() - 1), 0, 100) + "%"
              : number(given, 0, SessionVerbs.MAX_SIZE);
      case CHOICE -> {
        String choice = given.toLowerCase(Locale.ROOT);
        yield Targets.found(
            option.choices().contains(choice) ? choice : null, "unknown value: " + given);
      }
      case TEXT, WORDS -> option == Option.DEFAULT_SHELL ? shell(given) : given;
    };
  }

  private static String toggled(Option option, String before) {
    List<String> positions =
        switch (option.type()) {
          case FLAG -> List.of("off", "on");
          case CHOICE -> option.choices();
          default -> throw new VerbException("empty value");
        };
    int position = positions.indexOf(before);
    return position < 2 ? positions.get(1 - position) : before;
  }

  private static String flag(String given) {
    return switch (given.toLowerCase(Locale.ROOT)) {
      case "on", "yes", "1" -> "on";
      case "off", "no", "0" -> "off";
      default -> throw new VerbException("bad value: " + given);
    };
  }

  private static String number(String given, int least, int most) {
    try {
      var number = new BigInteger(given);
      if (number.compareTo(BigInteger.valueOf(least)) < 0) {
        throw new VerbException("value is too small: " + given);
      }
      if (number.compareTo(BigInteger.valueOf(most)) > 0) {
        throw new VerbException("value is too large: " + given);
      }
      return number.toString();
    } catch (NumberFormatException e) {
      throw new VerbException("value is invalid: " + given);
    }
  }

  private static String key(String given) {
    return given.equalsIgnoreCase("None")
        ? "None"
        : Key.parse(given).orElseThrow(() -> new VerbException("bad key: " + given)).toString();
  }

  private static String size(String given) {
    String[] sides = given.split("x", -1);
    if (sides.length != 2) {
      throw new VerbException("value is invalid: " + given);
    }
    int most = SessionVerbs.MAX_SIZE;
    return number(sides[0], 1, most) + "x" + number(sides[1], 1, most);
  }

  private static String shell(String given) {
    Path path = Path.of(given);
    if (!path.isAbsolute() || !Files.isRegularFile(path) || !Files.isExecutable(path)) {
      throw new VerbException("not a suitable shell: " + given);
    }
    return given;
  }
}
