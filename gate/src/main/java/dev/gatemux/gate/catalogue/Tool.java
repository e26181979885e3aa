package dev.gatemux.gate.catalogue;

import dev.gatemux.gate.options.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program and its forks.
 *
 * @param code the name of the code that judges what data cannot express, or empty
 * @param harmless its help and dry-run forms, which outrank every rule
 */
public record Tool(
    List<String> names,
    Syntax syntax,
    String code,
    Forms harmless,
    Forms safe,
    Forms caution,
    Otherwise otherwise,
    List<Trigger> triggers,
    List<Runs> runs,
    List<DryRun> dryRuns,
    List<PathEffect> effects,
    List<String> safeExamples,
    List<String> cautionExamples) {

  /**
   * The forms that give a rule's finding.
   *
   * @param safer this tool's own alternative, where several tools share the rule
   */
  public record Trigger(Forms forms, String rule, @Nullable Template safer) {}

  /**
   * How to make some of its commands only say what they would do.
   *
   * @param names those of the tool's names that have it; empty for all
   */
  public record DryRun(List<String> names, Forms forms, Template command) {}

  /** What a command that matches nothing is, mildest first. */
  public enum Otherwise {
    SAFE,
    CAUTION,
    GUESS
  }
}
