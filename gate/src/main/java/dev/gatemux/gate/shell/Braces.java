package dev.gatemux.gate.shell;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Brace expansion: <code>a{b,c}</code> and <code>{1..3}</code>. It is not part of the tree because
 * the shell too does it afterwards, on a word's unquoted text, and its result can be huge.
 */
public final class Braces {
  /** The most words that one word may become. */
  public static final int MAX_WORDS = 4096;

  /** The most pieces copied for one word, which bounds the time as well. */
  private static final int MAX_WORK = 1 << 20;

  private static final int MAX_DIGITS = 18;

  private Braces() {}

  /** The words that this one becomes, each with its span; empty if they pass {@link #MAX_WORDS}. */
  public static Optional<List<Word>> expand(Word word) {
    if (!mayExpand(word)) {
      return Optional.of(List.of(word));
    }
    List<Word> words = new ArrayList<>();
    Deque<List<Part>> waiting = new ArrayDeque<>();
    waiting.push(pieces(word));
    long work = 0;
    while (!waiting.isEmpty()) {
      List<Part> pieces = waiting.pop();
      Choice choice = firstChoice(pieces);
      if (choice == null) {
        words.add(joined(pieces, word));
        continue;
      }
      work += (long) pieces.size() * choice.options.size();
      if (work > MAX_WORK || words.size() + waiting.size() + choice.options.size() > MAX_WORDS) {
        return Optional.empty();
      }
      for (List<Part> option : choice.options.reversed()) {
        List<Part> chosen = new ArrayList<>(pieces.subList(0, choice.open));
        chosen.addAll(option);
        chosen.addAll(pieces.subList(choice.close + 1, pieces.size()));
        waiting.push(chosen);
      }
    }
    return Optional.of(words);
  }

  private record Choice(int open, int close, List<List<Part>> options) {}

  private static boolean mayExpand(Word word) {
    for (Part part : word.parts()) {
      if (part instanceof Part.Literal l && !l.quoted() && l.text().indexOf('{') >= 0) {
        return true;
      }
    }
    return false;
  }

  /** The word's parts, with each live brace and comma a part of its own. */
  private static List<Part> pieces(Word word) {
    List<Part> pieces = new ArrayList<>();
    for (Part part : word.parts()) {
      if (!(part instanceof Part.Literal literal) || literal.quoted()) {
        pieces.add(part);
        continue;
      }
      String text = literal.text();
      int from = 0;
      for (int i = 0; i <= text.length(); i++) {
        if (i == text.length() || "{,}".indexOf(text.charAt(i)) >= 0) {
          if (i > from) {
            pieces.add(live(text.substring(from, i), part));
          }
          if (i < text.length()) {
            pieces.add(live(text.substring(i, i + 1), part));
          }
          from = i + 1;
        }
      }
    }
    return pieces;
  }

  /** The leftmost pair of braces that holds a comma or a sequence. */
  private static @Nullable Choice firstChoice(List<Part> pieces) {
    Choice first = null;
    Deque<List<Integer>> open = new ArrayDeque<>();
    for (int i = 0; i < pieces.size() && (first == null || !open.isEmpty()); i++) {
      String text = liveText(pieces.get(i));
      if (text.equals("{")) {
        open.push(new ArrayList<>(List.of(i)));
      } else if (text.equals(",") && !open.isEmpty()) {
        open.getFirst().add(i);
      } else if (text.equals("}") && !open.isEmpty()) {
        List<Integer> marks = open.pop();
        marks.add(i);
        if (first == null || marks.getFirst() < first.open) {
          List<List<Part>> options = options(pieces, marks);
          first = options.isEmpty() ? first : new Choice(marks.getFirst(), i, options);
        }
      }
    }
    return first;
  }

  private static List<List<Part>> options(List<Part> pieces, List<Integer> marks) {
    if (marks.size() == 2) {
      boolean onePiece = marks.getLast() - marks.getFirst() == 2;
      return onePiece ? sequence(pieces.get(marks.getFirst() + 1)) : List.of();
    }
    List<List<Part>> options = new ArrayList<>();
    for (int i = 1; i < marks.size(); i++) {
      options.add(pieces.subList(marks.get(i - 1) + 1, marks.get(i)));
    }
    return options;
  }

  /** The items of {@code 1..10..2} or {@code a..f}; at most one more than the limit. */
  private static List<List<Part>> sequence(Part piece) {
    String[] bounds = liveText(piece).split("\\.\\.", 4);
    if (bounds.length < 2 || bounds.length > 3 || (bounds.length == 3 && !isNumber(bounds[2]))) {
      return List.of();
    }
    boolean numbers = isNumber(bounds[0]) && isNumber(bounds[1]);
    if (!numbers && !(isLetter(bounds[0]) && isLetter(bounds[1]))) {
      return List.of();
    }
    long from = numbers ? Long.parseLong(bounds[0]) : bounds[0].charAt(0);
    long to = numbers ? Long.parseLong(bounds[1]) : bounds[1].charAt(0);
    long step = bounds.length == 3 ? Math.max(1, Math.abs(Long.parseLong(bounds[2]))) : 1;
    boolean padded = isPadded(bounds[0]) || isPadded(bounds[1]);
    String format = padded ? "%0" + Math.max(bounds[0].length(), bounds[1].length()) + "d" : "";
    List<List<Part>> items = new ArrayList<>();
    for (long i = 0; i <= Math.min(Math.abs(to - from) / step, MAX_WORDS); i++) {
      long value = from + (to < from ? -i : i) * step;
      String digits = padded ? format.formatted(value) : Long.toString(value);
      items.add(List.of(live(numbers ? digits : Character.toString((int) value), piece)));
    }
    return items;
  }

  private static boolean isNumber(String text) {
    String digits = text.startsWith("-") ? text.substring(1) : text;
    return !digits.isEmpty()
        && digits.length() <= MAX_DIGITS
        && digits.chars().allMatch(c -> c >= '0' && c <= '9');
  }

  private static boolean isLetter(String text) {
    return text.length() == 1 && Character.isLetter(text.charAt(0));
  }

  private static boolean isPadded(String number) {
    return (number.length() > 1 && number.startsWith("0")) || number.startsWith("-0");
  }

  /** Joins neighbouring unquoted text again, and finds a tilde that has come to the front. */
  private static Word joined(List<Part> pieces, Word word) {
    List<Part> parts = new ArrayList<>();
    StringBuilder run = new StringBuilder();
    for (int i = 0; i <= pieces.size(); i++) {
      if (i < pieces.size() && pieces.get(i) instanceof Part.Literal l && !l.quoted()) {
        run.append(l.text());
        continue;
      }
      int slash = run.indexOf("/");
      if (parts.isEmpty() && run.indexOf("~") == 0 && (slash > 0 || i == pieces.size())) {
        int end = slash > 0 ? slash : run.length();
        parts.add(new Part.Tilde(run.substring(1, end), word.start(), word.end()));
        run.delete(0, end);
      }
      if (!run.isEmpty()) {
        parts.add(live(run.toString(), word));
        run.setLength(0);
      }
      if (i < pieces.size()) {
        parts.add(pieces.get(i));
      }
    }
    return new Word(parts, word.start(), word.end());
  }

  private static String liveText(Part part) {
    return part instanceof Part.Literal literal && !literal.quoted() ? literal.text() : "";
  }

  private static Part live(String text, Node source) {
    return new Part.Literal(text, false, source.start(), source.end());
  }
}
