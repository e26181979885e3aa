package dev.gatemux.panes.hold.line;

import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Decision;
import java.util.Collections;
import java.util.List;

/** A paste that a person has approved whole. Each of its lines may pass once, in their order. */
final class ApprovedLines {
  private final Request paste;
  private final Decision approved;
  private List<String> left;

  ApprovedLines(Request paste, Decision approved) {
    this.paste = paste;
    this.approved = approved;
    left = lines(paste);
  }

  /**
   * A line that has reached another host, or proves worse than the whole seemed, is not covered.
   */
  boolean take(Request line, Decision decision) {
    List<String> entered = lines(line);
    int at = entered.isEmpty() ? -1 : Collections.indexOfSubList(left, entered);
    if (at < 0
        || !line.hosts().equals(paste.hosts())
        || line.language() != paste.language()
        || decision.profile().stricterThan(approved.profile())
        || !approved.dialogTier().atLeast(decision.dialogTier())) {
      return false;
    }
    left = left.subList(at + entered.size(), left.size());
    return true;
  }

  private static List<String> lines(Request request) {
    return request.text().lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
  }
}
