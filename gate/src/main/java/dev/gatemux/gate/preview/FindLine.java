package dev.gatemux.gate.preview;

import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.preview.FindTests.Candidate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A find command's expression, asked which files reach one of its actions.
 *
 * <p>A test that cannot be answered here, such as {@code -exec grep}, is "maybe", and whatever
 * might follow it is taken to. The selection is then an upper bound, and {@link #guesses} says why.
 */
final class FindLine {
  private static final Choice LEADING = Choice.of("-[HLP] -O? --");
  private static final Choice RUNS = Choice.of("-exec -execdir -ok -okdir");
  private static final Choice PRINTS = Choice.of("-print -print0 -printf -ls");
  private static final Choice SETTINGS =
      Choice.of("-depth -d -noleaf -warn -nowarn -ignore_readdir_race -noignore_readdir_race");
  private static final Choice ALONE =
      Choice.of(
          "-empty -true -false -nouser -nogroup -readable -writable -executable -xdev -mount"
              + " -follow -daystart -quit -print -print0 -ls -delete -prune");

  private enum Truth {
    NO,
    MAYBE,
    YES
  }

  private interface Node {
    Truth ask(Candidate file) throws IOException;
  }

  private final List<String> words;
  private final Path folder;
  private final int wanted;
  private final List<String> starts = new ArrayList<>();
  private final Set<String> guesses = new LinkedHashSet<>();
  private final Node expression;
  private int at = 1;
  private int minDepth;
  private int maxDepth = Integer.MAX_VALUE;
  private boolean acts;
  private boolean depthFirst;
  private boolean sure;
  private boolean selected;
  private boolean pruned;

  /**
   * @param wanted the index of a word in the action of interest, or -1 for whatever is printed
   */
  FindLine(List<String> words, Path folder, int wanted) {
    this.words = words;
    this.folder = folder;
    this.wanted = wanted;
    while (at < words.size() && LEADING.matches(words.get(at))) {
      at++;
    }
    while (at < words.size() && !words.get(at).startsWith("-") && !next("(") && !next("!")) {
      starts.add(words.get(at++));
    }
    if (starts.isEmpty()) {
      starts.add(".");
    }
    Node whole = either();
    expression = acts ? whole : both(whole, action(wanted < 0));
  }

  List<String> starts() {
    return starts;
  }

  boolean followsLinks() {
    return words.contains("-L") || words.contains("-H") || words.contains("-follow");
  }

  /** The words that could not be taken into account. */
  Set<String> guesses() {
    return guesses;
  }

  boolean selects(Candidate file, int depth) throws IOException {
    selected = false;
    pruned = false;
    sure = true;
    if (depth >= minDepth) {
      expression.ask(file);
    }
    return selected;
  }

  /** Whether find goes inside the folder that was last asked about. */
  boolean enters(int depth) {
    return depth < maxDepth && (depthFirst || !pruned);
  }

  private boolean next(String word) {
    return at < words.size() && words.get(at).equals(word);
  }

  private Node either() {
    Node node = all();
    while (next("-o") || next("-or")) {
      at++;
      node = not(both(not(node), not(all())));
    }
    return node;
  }

  private Node all() {
    Node node = _ -> Truth.YES;
    while (at < words.size() && !next("-o") && !next("-or") && !next(")")) {
      node = both(node, primary());
    }
    return node;
  }

  private Node both(Node first, Node second) {
    return file -> {
      Truth left = first.ask(file);
      if (left == Truth.NO) {
        return left;
      }
      boolean before = sure;
      sure &= left == Truth.YES;
      Truth right = second.ask(file);
      sure = before;
      return right == Truth.YES ? left : right;
    };
  }

  private static Node not(Node node) {
    return file ->
        switch (node.ask(file)) {
          case NO -> Truth.YES;
          case MAYBE -> Truth.MAYBE;
          case YES -> Truth.NO;
        };
  }

  private Node primary() {
    int first = at;
    String word = at < words.size() ? words.get(at++) : "-true";
    if (word.equals("!") || word.equals("-not")) {
      return not(primary());
    }
    if (word.equals("(")) {
      Node inside = either();
      at++;
      return inside;
    }
    if (RUNS.matches(word)) {
      return command(first);
    }
    if (word.equals("-a") || word.equals("-and") || SETTINGS.matches(word)) {
      depthFirst |= word.startsWith("-d");
      return _ -> Truth.YES;
    }
    String value = ALONE.matches(word) || at >= words.size() ? "" : words.get(at++);
    if (word.equals("-delete") || PRINTS.matches(word)) {
      acts = true;
      depthFirst |= word.equals("-delete");
      return action(word.equals("-delete") ? wanted == first : wanted < 0);
    }
    return word.equals("-prune") ? this::prune : test(word, value);
  }

  private Node command(int first) {
    while (at < words.size() && !next(";") && !(next("+") && words.get(at - 1).equals("{}"))) {
      at++;
    }
    boolean alwaysTrue = next("+");
    at++;
    acts = true;
    boolean ours = wanted >= first && wanted < at;
    return ours || alwaysTrue || first > wanted ? action(ours) : guess(words.get(first));
  }

  private Node action(boolean ours) {
    return _ -> {
      selected |= ours;
      return Truth.YES;
    };
  }

  private Truth prune(Candidate unused) {
    pruned |= sure;
    return Truth.YES;
  }

  private Node test(String word, String value) {
    if (word.endsWith("depth") && value.length() < 9 && isNumber(value)) {
      minDepth = word.equals("-mindepth") ? Integer.parseInt(value) : minDepth;
      maxDepth = word.equals("-maxdepth") ? Integer.parseInt(value) : maxDepth;
      return _ -> Truth.YES;
    }
    boolean shifted = words.contains("-daystart") && word.endsWith("time");
    FindTests.Test test =
        PathText.hasUnseen(value) || shifted ? null : FindTests.of(word, value, folder);
    return test == null ? guess(word) : file -> test.holds(file) ? Truth.YES : Truth.NO;
  }

  private static boolean isNumber(String text) {
    return !text.isEmpty() && text.chars().allMatch(Character::isDigit);
  }

  private Node guess(String word) {
    guesses.add(word);
    return _ -> Truth.MAYBE;
  }
}
