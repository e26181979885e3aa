package dev.gatemux.gate.policy;

import static dev.gatemux.gate.options.Glob.isPattern;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of words, any of which may be a glob: the program, then the others in order with
 * anything between them. Options may stand anywhere, as they can on a command line, and take the
 * word after them along.
 */
final class WordPattern {
  /** Longer words with one dash are names, as {@code -delete} is to find. */
  private static final int MAX_CLUSTER_IN_PATTERN = 3;

  private static final int MAX_CLUSTER_IN_COMMAND = 5;

  private record Word(String text, @Nullable Glob glob) {
    boolean isOption() {
      return text.length() > 1 && text.startsWith("-");
    }

    boolean is(String word) {
      return glob == null ? text.equals(word) : glob.matches(word);
    }

    /** Also as {@code word=value}, {@code option=word} or {@code word/name}. */
    boolean spelledBy(String word) {
      int equals = word.indexOf('=');
      return is(word)
          || word.startsWith(text + "=")
          || word.startsWith(text + "/")
          || (equals > 0 && is(word.substring(equals + 1)))
          || word.endsWith("=" + text);
    }
  }

  private final List<String> texts;
  private final List<Word> words;

  /** With a glob in it, the pattern is also one glob from the command's start to a word's end. */
  private final List<Glob> fromStart;

  private final @Nullable Glob inStatement;

  /**
   * Takes words in lower case.
   *
   * @throws IllegalArgumentException for a malformed glob
   */
  WordPattern(List<String> texts) {
    this.texts = texts;
    String whole = String.join(" ", texts);
    fromStart = isPattern(whole) ? List.of(new Glob(whole), new Glob(whole + " *")) : List.of();
    inStatement = isPattern(whole) ? new Glob("* " + whole + " *") : null;
    words =
        texts.stream()
            .map(text -> new Word(text, isPattern(text) ? new Glob(text) : null))
            .toList();
  }

  Literals literals() {
    // A path matches its program's bare name, and a cluster its letters in any order.
    return Literals.ofWords(
        texts.stream()
            .filter(text -> !isCluster(text, MAX_CLUSTER_IN_PATTERN))
            .map(text -> text.contains("[") ? text : text.substring(text.lastIndexOf('/') + 1))
            .toList());
  }

  boolean matches(Spelling.Command command) {
    for (Glob glob : fromStart) {
      if (glob.matches(command.joined())) {
        return true;
      }
    }
    if (command.statement()) {
      return Collections.indexOfSubList(command.words(), texts) >= 0
          || (inStatement != null && inStatement.matches(" " + command.joined() + " "));
    }
    Word first = words.getFirst();
    String program = command.words().getFirst();
    List<String> arguments = command.words().subList(1, command.words().size());
    // A pattern that starts with an option, such as --no-verify, is for any program.
    if (first.isOption()) {
      return allIn(words, arguments);
    }
    return (first.is(program) || first.text().endsWith("/" + program))
        && allIn(words.subList(1, words.size()), arguments);
  }

  private static boolean allIn(List<Word> wanted, List<String> arguments) {
    int next = 0;
    Word option = null;
    for (Word word : wanted) {
      if (word.isOption()) {
        if (!hasOption(word, arguments)) {
          return false;
        }
      } else if (option == null || !hasValue(option, word, arguments)) {
        while (next < arguments.size() && !word.spelledBy(arguments.get(next))) {
          next++;
        }
        if (next++ >= arguments.size()) {
          return false;
        }
      }
      option = word.isOption() ? word : null;
    }
    return true;
  }

  private static boolean hasOption(Word option, List<String> arguments) {
    StringBuilder letters = new StringBuilder("-");
    for (String argument : arguments) {
      if (option.spelledBy(argument)) {
        return true;
      }
      letters.append(isCluster(argument, MAX_CLUSTER_IN_COMMAND) ? argument : "");
    }
    return isCluster(option.text(), MAX_CLUSTER_IN_PATTERN)
        && option.text().chars().allMatch(letter -> letters.toString().indexOf(letter) >= 0);
  }

  private static boolean hasValue(Word option, Word value, List<String> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      String argument = arguments.get(i);
      if ((argument.startsWith(option.text() + "=") && value.spelledBy(argument))
          || (option.is(argument) && i + 1 < arguments.size() && value.is(arguments.get(i + 1)))) {
        return true;
      }
    }
    return false;
  }

  /** Whether a word is short options run together, such as {@code -rf}. */
  private static boolean isCluster(String word, int most) {
    return word.length() > 1
        && word.length() <= most + 1
        && word.startsWith("-")
        && word.chars().skip(1).allMatch(Character::isLetter);
  }
}
