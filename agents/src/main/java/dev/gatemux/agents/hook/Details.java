package dev.gatemux.agents.hook;

import dev.gatemux.agents.checkpoint.Diff;
import dev.gatemux.agents.checkpoint.Notes;
import dev.gatemux.gate.policy.ToolUse;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a prompt shows beside a step. */
record Details(String diff, List<String> remarks) {
  /** {@code old} is the text of the step's file, as {@link Rewrite} takes it. */
  static Details of(Step.Use step, Path folder, @Nullable String old) {
    ToolUse use = step.use();
    if (step.rewrite() != null) {
      Diff diff = step.rewrite().diff(old);
      return new Details(diff.text(), Notes.ofWrite(folder.resolve(use.path()), diff));
    }
    return new Details(
        "",
        switch (use.kind()) {
          case DELETE -> Notes.ofDelete(folder.resolve(use.path()));
          case MOVE ->
              Notes.ofMove(
                  folder.resolve(use.path()), folder.resolve(Objects.requireNonNull(use.second())));
          default -> List.of();
        });
  }
}
