package dev.gatemux.agents.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gatemux.agents.checkpoint.Checkpoints;
import dev.gatemux.agents.checkpoint.Recording;
import dev.gatemux.agents.hook.Dialect.Permission;
import dev.gatemux.agents.run.link.AgentLink;
import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.agents.run.link.Reply.Ruling.Result;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.risk.Visible;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One call of the hook, from its input to its answer.
 *
 * <p>An answer may only ever add to the agent's own rules. So a step that no check objects to gets
 * no decision, and {@code allow}, which skips the agent's own prompt, needs a person's yes to every
 * step of the call.
 */
public final class Hook {
  /** What the hook has of the process around it. */
  public interface Host {
    AgentLink.Door door();

    /** A gate under the files' rules that writes to the log, for when no server runs. */
    Gate ownGate();

    /** Says for how long a person may be waited for, after which the process has to end. */
    void mayWait(Duration patience);
  }

  /** A file that keeps changing is not asked about for ever. */
  private static final int MOST_PROMPTS = 5;

  private final Map<String, String> environment;
  private final Folders folders;
  private final Host host;

  public Hook(Map<String, String> environment, Folders folders, Host host) {
    this.environment = environment;
    this.folders = folders;
    this.host = host;
  }

  /**
   * Returns all that goes to standard output. If it throws, the call has to be blocked.
   *
   * @param args those after {@code hook}
   * @throws IllegalArgumentException for a bad argument or a bad call
   */
  public String answer(List<String> args, InputStream in, Path here) throws IOException {
    Flags flags = Flags.parse(args);
    Call call = Call.read(in, here);
    // The set-up for Claude Code is read by other agents too.
    Dialect dialect =
        flags.dialect() == null || flags.dialect() == Dialect.CLAUDE
            ? call.speaker()
            : flags.dialect();
    if (Tools.isOwn(call.tool())) {
      return dialect.answer(Permission.NONE, "");
    }
    List<Step> steps = Tools.steps(call, folders.home());
    Duration patience = requireNonNullElse(flags.patience(), dialect.patience());
    host.mayWait(patience);
    var opening =
        new Opening(
            Opening.Kind.HOOK,
            dialect.word(),
            call.session().isEmpty() ? call.folder().toString() : call.session(),
            flags.mode(call),
            call.folder(),
            environment,
            patience,
            dialect.asks(call));
    Optional<AgentLink> link = host.door().open(opening);
    try (Judge judge =
        link.isPresent()
            ? new ServerJudge(link.get())
            : new OwnJudge(host.ownGate(), opening, folders)) {
      return answer(call, steps, dialect, judge);
    }
  }

  private String answer(Call call, List<Step> steps, Dialect dialect, Judge judge)
      throws IOException {
    boolean allApproved = true;
    String question = null;
    List<Judge.Passed> passed = new ArrayList<>();
    for (Step step : steps) {
      passed.add(pass(step, call.folder(), judge));
      Reply.Ruling ruling = passed.getLast().ruling();
      String reason = "gatemux: " + Visible.text(preface(step) + ruling.explanation());
      if (ruling.result() == Result.NOBODY_TO_ASK) {
        question = requireNonNullElse(question, reason);
      } else if (!ruling.released()) {
        passed.forEach(Judge.Passed::fail);
        return dialect.answer(Permission.DENY, reason);
      }
      allApproved &= ruling.result() == Result.APPROVED;
    }
    for (Step step : steps) {
      if (step instanceof Step.Use use) {
        checkpoint(use, call.folder(), judge.run());
      }
    }
    if (question != null) {
      return dialect.answer(Permission.ASK, question);
    }
    return dialect.answer(
        allApproved ? Permission.ALLOW : Permission.NONE, "gatemux: Approved by the user.");
  }

  private static String preface(Step step) {
    return step instanceof Step.Use use && use.use().kind() == ToolUse.Kind.UNKNOWN
        ? use.use().tool() + " is an unknown tool, so what it does cannot be judged. "
        : "";
  }

  private static Judge.Passed pass(Step step, Path folder, Judge judge) throws IOException {
    if (!(step instanceof Step.Use use)) {
      return judge.pass(((Step.Command) step).line());
    }
    for (int prompts = 0; prompts < MOST_PROMPTS; prompts++) {
      String shown = oldText(use, folder);
      Judge.Passed passed = judge.pass(use.use(), () -> Details.of(use, folder, shown));
      if (passed.ruling().result() != Result.APPROVED
          || Objects.equals(shown, oldText(use, folder))) {
        return passed;
      }
      passed.fail();
    }
    throw new IOException(use.use().path() + " changed again each time that its diff was shown");
  }

  /** Empty for a file that is not there yet; null if it is no text, or the step writes none. */
  private static @Nullable String oldText(Step.Use step, Path folder) {
    if (step.rewrite() == null) {
      return null;
    }
    Path file = folder.resolve(step.use().path());
    try {
      if (!Files.isRegularFile(file) || Files.size(file) > Rewrite.LONGEST) {
        return Files.exists(file) ? null : "";
      }
      String text = Files.readString(file);
      return text.indexOf(0) < 0 ? text : null;
    } catch (IOException unreadable) {
      return null;
    }
  }

  /** The end of the change will not be seen, so no checkpoint is closed. */
  private void checkpoint(Step.Use step, Path folder, Reply.Welcome run) throws IOException {
    ToolUse use = step.use();
    Rewrite rewrite = step.rewrite();
    if (rewrite == null && use.kind() != ToolUse.Kind.DELETE && use.kind() != ToolUse.Kind.MOVE) {
      return;
    }
    Recording recording = new Checkpoints(folders.state()).of(run.run(), run.name(), run.project());
    Path path = folder.resolve(use.path());
    if (use.kind() == ToolUse.Kind.MOVE) {
      recording.beforeMove(path, folder.resolve(requireNonNull(use.second())));
    } else if (rewrite == null) {
      recording.beforeDelete(path);
    } else {
      Optional<String> result = rewrite.result(oldText(step, folder));
      if (result.isPresent()) {
        recording.beforeWrite(path, result.get().getBytes(UTF_8));
      } else {
        recording.beforeWrite(path);
      }
    }
  }
}
