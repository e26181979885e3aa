package dev.gatemux.tui.verbs.syntax;

import dev.gatemux.tui.verbs.syntax.ScriptReader.Line;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** Follows a file's {@code %if}, {@code %elif}, {@code %else} and {@code %endif} lines. */
public final class Conditions {
  private enum Branch {
    TAKEN,
    NOT_YET,
    OVER
  }

  private record Open(int line, Branch branch) {}

  private final Predicate<String> holds;
  private final Deque<Open> open = new ArrayDeque<>();

  public Conditions(Predicate<String> holds) {
    this.holds = holds;
  }

  /** Takes the next line, and says whether it is one to run. */
  public boolean admit(Line line) {
    List<String> words = line.commands().isEmpty() ? List.of("") : line.commands().getFirst();
    String keyword = words.getFirst();
    if (!List.of("%if", "%elif", "%else", "%endif").contains(keyword)) {
      return running();
    }
    boolean tests = keyword.equals("%if") || keyword.equals("%elif");
    if (words.size() != (tests ? 2 : 1) || line.commands().size() > 1) {
      throw new VerbException(
          keyword + (tests ? " takes one format, and" : "") + " needs a line of its own");
    }
    if (keyword.equals("%if")) {
      open.push(new Open(line.number(), running() ? test(words.getLast()) : Branch.OVER));
    } else if (open.isEmpty()) {
      throw new VerbException(keyword + " has no %if");
    } else {
      Open before = open.pop();
      if (!keyword.equals("%endif")) {
        boolean pending = before.branch() == Branch.NOT_YET;
        open.push(
            new Open(before.line(), pending ? test(tests ? words.getLast() : "1") : Branch.OVER));
      }
    }
    return false;
  }

  /** The line of the innermost {@code %if} that is still open, or 0. */
  public int openedAt() {
    return open.isEmpty() ? 0 : open.getFirst().line();
  }

  private boolean running() {
    return open.isEmpty() || open.getFirst().branch() == Branch.TAKEN;
  }

  private Branch test(String format) {
    return holds.test(format) ? Branch.TAKEN : Branch.NOT_YET;
  }
}
