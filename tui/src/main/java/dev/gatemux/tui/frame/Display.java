package dev.gatemux.tui.frame;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What a client's terminal can show.
 *
 * @param unicode whether it reads UTF-8; if not, it is sent ASCII alone
 * @param styledUnderlines whether it knows, or at least ignores, curly and coloured underlines
 * @param erasesInColour whether erasing leaves the current background
 * @param takesMouse whether it can be asked for the mouse. GNU screen 4 would then keep each Esc
 *     back until the next key.
 */
public record Display(
    Colours colours,
    boolean unicode,
    boolean styledUnderlines,
    boolean erasesInColour,
    boolean takesMouse) {
  /** How many colours a terminal has. */
  public enum Colours {
    NONE,
    BASIC,
    INDEXED,
    TRUE
  }

  /** A terminal that can show everything. */
  public static final Display FULL = new Display(Colours.TRUE, true, true, true, true);

  private static final List<String> TRUE_COLOUR_TERMS =
      List.of("direct", "kitty", "ghostty", "alacritty", "foot", "wezterm", "contour");

  /** Judges a terminal by its client's environment. */
  public static Display of(Map<String, String> environment) {
    String term = environment.getOrDefault("TERM", "");
    boolean inScreen = insideGnuScreen(term, environment);
    Colours colours = colours(term, environment);
    if (inScreen && colours == Colours.TRUE) {
      // The claim was made by the terminal around screen, which drops such colours.
      colours = Colours.INDEXED;
    }
    boolean likeScreen = inScreen || term.startsWith("screen");
    boolean styled =
        colours.compareTo(Colours.INDEXED) >= 0
            && !likeScreen
            && !"Apple_Terminal".equals(environment.get("TERM_PROGRAM"));
    return new Display(colours, isUtf8(environment), styled, !likeScreen, !inScreen);
  }

  /** Over ssh only TERM is left to tell, and {@code screen-256color} is more often tmux's. */
  private static boolean insideGnuScreen(String term, Map<String, String> environment) {
    return environment.containsKey("STY")
        || term.startsWith("screen.")
        || (term.equals("screen") && !environment.containsKey("TMUX"));
  }

  private static Colours colours(String term, Map<String, String> environment) {
    if (!environment.getOrDefault("NO_COLOR", "").isEmpty()
        || term.equals("dumb")
        || term.startsWith("vt1")
        || term.startsWith("vt2")) {
      return Colours.NONE;
    }
    String claim = environment.getOrDefault("COLORTERM", "");
    boolean direct = claim.equals("truecolor") || claim.equals("24bit");
    for (String name : TRUE_COLOUR_TERMS) {
      direct |= term.contains(name);
    }
    return direct ? Colours.TRUE : term.contains("256") ? Colours.INDEXED : Colours.BASIC;
  }

  private static boolean isUtf8(Map<String, String> environment) {
    for (String variable : List.of("LC_ALL", "LC_CTYPE", "LANG")) {
      String locale = environment.getOrDefault(variable, "").toLowerCase(Locale.ROOT);
      if (!locale.isEmpty()) {
        return locale.contains("utf-8") || locale.contains("utf8");
      }
    }
    return false;
  }
}
