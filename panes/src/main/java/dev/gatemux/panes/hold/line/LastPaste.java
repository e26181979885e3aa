package dev.gatemux.panes.hold.line;

import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Decision;
import org.jspecify.annotations.Nullable;

/** What a paste means for the lines that come of it: one must ask, or several need not. */
public final class LastPaste {
  private @Nullable ApprovedLines approved;
  private @Nullable String doubt;

  LastPaste() {}

  /** Makes the line at the prompt ask, because of what was pasted into it. */
  public void doubtNext(String why) {
    doubt = why;
  }

  /** The line at the prompt has been erased. */
  public void dropDoubt() {
    doubt = null;
  }

  /** Spares the lines of an approved paste a second question. */
  public void approve(Request paste, Decision decision) {
    approved = new ApprovedLines(paste, decision);
  }

  public void dropApproval() {
    approved = null;
  }

  Request doubted(Request line) {
    return line.doubt() == null ? line.withDoubt(doubt) : line;
  }

  /** Whether the approval answers for this line, which it does only once. */
  boolean covers(Request line, Decision decision) {
    return approved != null && approved.take(line, decision);
  }
}
