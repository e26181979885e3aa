package dev.gatemux.gate.agent;

import dev.gatemux.gate.agent.Privacy.Level;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.place.FileView;
import dev.gatemux.gate.place.Patience;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Conduct;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.ToolClass;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.policy.ToolUse.Kind;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Tier;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * An agent's line or call, to be given its class.
 *
 * <p>It is looked at on the real disk, under a limit of time. If that fails it is judged by its
 * names alone, with a doubt, so that it asks at the least and is still refused for what it names.
 *
 * @param use null for a shell line
 * @param project null for the folder in which the step runs
 */
public record AgentStep(
    String text,
    @Nullable ToolUse use,
    Assessment assessment,
    Surroundings place,
    @Nullable String project,
    Policy policy) {

  private static final Duration WAIT = Duration.ofSeconds(3);
  private static final Patience PATIENCE = new Patience(WAIT);

  private record Classed(ToolClass toolClass, String why) {}

  /**
   * What the step would do.
   *
   * @param mayRun whether it may go on to run, so that the private files which it renames must
   *     first be marked
   */
  public Conduct conduct(boolean mayRun) {
    if (place.files().equals(FileView.NONE)) {
      return conduct(new Disk(false), false, null);
    }
    return PATIENCE
        .read(() -> Optional.of(onDisk(mayRun)), Optional.<Conduct>empty())
        .orElseGet(
            () ->
                conduct(
                    new Disk(false),
                    false,
                    "its files could not be looked at within " + WAIT.toSeconds() + " seconds"));
  }

  private Conduct onDisk(boolean mayRun) {
    try {
      return conduct(new Disk(true), mayRun, null);
    } catch (RuntimeException e) {
      return conduct(new Disk(false), false, "looking at its files failed: " + e.getMessage());
    }
  }

  private Conduct conduct(Disk disk, boolean marks, @Nullable String doubt) {
    Footprint step = new Footprint(assessment, place, disk, use == null);
    Privacy privacy = new Privacy(policy, disk, root());
    Exposure exposure = new Exposure(step, privacy);
    Classed classed = use == null ? ofLine(step, exposure) : ofCall(use, step, exposure);
    if (exposure.level() != Level.OPEN
        && classed.toolClass().compareTo(ToolClass.SENSITIVE_READ) < 0) {
      classed = new Classed(ToolClass.SENSITIVE_READ, exposure.why());
    }
    String barred = new Barred(step, policy).why();
    if (marks && policy.own() != null && barred == null && exposure.withheld() == null) {
      new Marking(step, privacy).keepIn(policy.own().state());
    }
    return new Conduct(
        use == null ? ToolUse.SHELL : use.tool(),
        classed.toolClass(),
        classed.why(),
        subject(disk),
        assessment.tier() != Tier.SAFE && (use == null || use.kind() != Kind.FETCH),
        exposure.withheld(),
        barred,
        doubt != null ? doubt : exposure.doubt());
  }

  private Classed ofLine(Footprint step, Exposure exposure) {
    new ShellReads(step, exposure).find();
    boolean safe = assessment.tier() == Tier.SAFE;
    String danger = ShellClass.danger(step);
    danger = danger != null || safe ? danger : Writes.beyond(step, root(), true);
    if (danger != null) {
      return new Classed(ToolClass.SHELL_DANGEROUS, danger);
    }
    if (step.commands.stream().anyMatch(AgentStep::readsLog)) {
      return new Classed(ToolClass.SENSITIVE_READ, "the log holds the commands of every pane");
    }
    String network = ShellClass.network(step);
    if (network != null) {
      return new Classed(ToolClass.NETWORK, network);
    }
    return safe
        ? new Classed(ToolClass.SHELL_SAFE, "it only reads, or runs tests")
        : new Classed(ToolClass.SHELL_MEDIUM, "it is not known to be read-only");
  }

  private static boolean readsLog(Command command) {
    List<String> words = command.words();
    return command.program().equals("gatemux")
        && words.contains("audit")
        && !words.contains("check")
        && !words.contains("verify")
        && !words.contains("path");
  }

  private Classed ofCall(ToolUse use, Footprint step, Exposure exposure) {
    String path = ToolAssessment.path(use.path(), place);
    switch (use.kind()) {
      case READ, EDIT, FILTERED_SEARCH -> exposure.reads(path, true, null);
      case SEARCH -> exposure.reads(path, true, Sweep.narrowedTo(use.second()));
      case FETCH -> {
        if (use.path().startsWith("file:")) {
          exposure.reads(
              PathText.resolve(null, use.path().substring("file:".length())), true, null);
        }
      }
      default -> {}
    }
    return switch (use.kind()) {
      case READ, SEARCH, FILTERED_SEARCH, LIST, LOOK ->
          new Classed(ToolClass.READ, "it only reads");
      case FETCH -> new Classed(ToolClass.NETWORK, "it reaches another machine");
      case UNKNOWN -> new Classed(ToolClass.SHELL_MEDIUM, "the tool is not known to be read-only");
      case DELETE -> new Classed(ToolClass.DESTRUCTIVE, "it deletes " + use.path());
      case WRITE, EDIT, MOVE -> {
        String beyond = Writes.beyond(step, root(), false);
        if (beyond == null && step.changes.isEmpty()) {
          // To the classifier a write to /dev/stdin or /dev/tty is no change at all.
          beyond = "it writes to " + use.path() + ", which is no file of the project";
        }
        if (beyond != null) {
          yield new Classed(ToolClass.SHELL_DANGEROUS, beyond);
        }
        yield assessment.tier().atLeast(Tier.DESTRUCTIVE)
            ? new Classed(ToolClass.DESTRUCTIVE, "it destroys what is at its destination")
            : new Classed(ToolClass.LOCAL_EDIT, "it changes a file of the project");
      }
    };
  }

  private @Nullable String root() {
    return project != null ? project : place.folder();
  }

  /** A rejected write stays rejected as an edit, by another agent's tool, and by another path. */
  private String subject(Disk disk) {
    if (use == null) {
      StringJoiner words = new StringJoiner(" ", "shell ", "");
      new StringTokenizer(text, " \t")
          .asIterator()
          .forEachRemaining(word -> words.add((String) word));
      return words.toString().strip();
    }
    return switch (use.kind()) {
      case FETCH, LOOK -> use.kind() + " " + use.path();
      case UNKNOWN -> use.text();
      default ->
          (use.kind() == Kind.EDIT ? Kind.WRITE : use.kind())
              + " "
              + disk.real(ToolAssessment.path(use.path(), place));
    };
  }
}
