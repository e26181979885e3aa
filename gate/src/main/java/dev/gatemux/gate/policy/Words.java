package dev.gatemux.gate.policy;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The spelling of enum constants in files, flags and JSON. */
public final class Words {
  private Words() {}

  static String of(Enum<?> constant) {
    if (constant instanceof Mode mode) {
      return mode.word();
    }
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The constant that a person means, whatever case, spaces, dashes or underscores they used. */
  public static <E extends Enum<E>> Optional<E> find(E[] constants, String word) {
    String wanted = letters(word);
    for (E constant : constants) {
      if (letters(constant.name()).equals(wanted)) {
        return Optional.of(constant);
      }
    }
    return Optional.empty();
  }

  /**
   * As {@link #find}, for a word that has to be one of them.
   *
   * @param what such as {@code a profile}
   * @throws IllegalArgumentException with the choices
   */
  public static <E extends Enum<E>> E parse(E[] constants, String word, String what) {
    return find(constants, word)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "\"" + word + "\" is not " + what + "; use " + choices(constants)));
  }

  /** The choices for an error message, such as {@code run, confirm or block}. */
  public static String choices(Enum<?>[] constants) {
    return choices(Arrays.stream(constants).map(Words::of).toList());
  }

  public static String choices(List<String> words) {
    String allButLast = String.join(", ", words.subList(0, words.size() - 1));
    return allButLast.isEmpty() ? words.getLast() : allButLast + " or " + words.getLast();
  }

  /**
   * A name or pattern as it looks on screen. Text from a web page or a chat brings no-break spaces
   * and invisible marks along, with which a rule would load and then match nothing.
   */
  public static String asSeen(String text) {
    StringBuilder seen = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!isInvisibleMark(c)) {
        seen.append(c > '~' && Character.isSpaceChar(c) ? ' ' : c);
      }
    }
    return seen.toString().strip();
  }

  /** The two joiners are not among them, because they are part of how some names are spelled. */
  static boolean isInvisibleMark(char c) {
    return c > '~' && Character.getType(c) == Character.FORMAT && c != '\u200C' && c != '\u200D';
  }

  private static String letters(String word) {
    return asSeen(word).toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(" ", "");
  }
}
