package dev.gatemux.audit;

import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.policy.Words;
import dev.gatemux.gate.risk.Visible;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The log's rows about agents' steps, as plain lines: time, verdict, tool, subject, how. */
public final class Approvals {
  private Approvals() {}

  /**
   * Oldest first. A line holds no control character.
   *
   * @param folder a real path in the project; null for every project
   * @return the number of the log's lines that were torn or damaged
   */
  public static long read(LogFolder log, @Nullable Path folder, Consumer<String> lines)
      throws IOException {
    try (Snapshot snapshot = Snapshot.of(log)) {
      return Rows.read(
          snapshot,
          row -> {
            LoggedRow.Agent agent = row.agent();
            // A step that nobody was there to ask about was neither approved nor rejected here.
            if (agent != null
                && !row.outcome().equals(Outcome.UNANSWERED.word())
                && (folder == null
                    || (agent.project() != null && folder.startsWith(agent.project())))) {
              lines.accept(line(row, agent));
            }
            return true;
          });
    }
  }

  private static String line(LoggedRow row, LoggedRow.Agent agent) {
    boolean released =
        Words.find(Outcome.values(), row.outcome()).filter(Outcome::released).isPresent();
    String tool = agent.tool() + " ";
    String subject =
        row.command().startsWith(tool) ? row.command().substring(tool.length()) : row.command();
    String how = row.outcome().equals(Outcome.DRY_RUN.word()) ? row.outcome() : agent.how();
    String host = row.host() == null ? "" : " on " + row.host();
    return Visible.text(
        "%s  %s  %-12s  %s%s  (%s)"
            .formatted(
                row.clock(), released ? "APPROVED" : "REJECTED", agent.tool(), subject, host, how));
  }
}
