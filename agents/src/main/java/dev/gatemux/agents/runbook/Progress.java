package dev.gatemux.agents.runbook;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How far one step of a walkthrough has come. */
public final class Progress {
  /** What has become of a step. */
  public enum Mark {
    AHEAD,
    DONE,
    SKIPPED,
    FAILED
  }

  private final Step step;
  private @Nullable List<String> blanks;
  private Forecast.@Nullable Outlook outlook;
  private Mark mark = Mark.AHEAD;
  private int finished;

  Progress(Step step) {
    this.step = step;
  }

  public Step step() {
    return step;
  }

  public Mark mark() {
    return mark;
  }

  /** How many of its commands have succeeded. */
  public int finished() {
    return finished;
  }

  /** The commands that have not. */
  public String textLeft() {
    return step.textFrom(finished);
  }

  public List<String> blanks() {
    if (blanks == null) {
      blanks = step.placeholders();
    }
    return blanks;
  }

  /** Null until the gate has spoken. */
  public Forecast.@Nullable Outlook outlook() {
    return outlook;
  }

  void setOutlook(Forecast.Outlook outlook) {
    this.outlook = outlook;
  }

  void setMark(Mark mark) {
    this.mark = mark;
  }

  void finish(int commands) {
    finished += commands;
  }
}
