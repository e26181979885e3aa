package dev.gatemux.agents.hook;

import static java.util.Objects.requireNonNullElse;

import dev.gatemux.agents.run.Rejections;
import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.agents.run.link.Rulings;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Standing;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.risk.Language;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Judges and logs in this process, where no server runs and so nobody can be asked. */
final class OwnJudge implements Judge {
  /** Where agents name their project, which stays put when their shell changes its folder. */
  private static final List<String> PROJECT_VARIABLES =
      List.of("CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR", "CURSOR_PROJECT_DIR");

  private final Gate gate;
  private final Reply.Welcome run;
  private final Standing standing;
  private final Surroundings here;
  private final Answer alone;

  OwnJudge(Gate gate, Opening opening, Folders folders) throws IOException {
    this.gate = gate;
    alone = opening.whenAlone();
    Mode mode = requireNonNullElse(opening.mode(), Mode.DEFAULT);
    Path project = project(opening);
    run = new Reply.Welcome(opening.session(), opening.name(), mode, project);
    standing =
        Standing.of(opening.name(), mode, project.toString())
            .withHooked(true)
            .withRejected(new Rejections(folders.state()).of(project));
    here =
        Surroundings.local(opening.folder().toString(), Variables.exactly(opening.environment()));
  }

  private static Path project(Opening opening) {
    for (String name : PROJECT_VARIABLES) {
      String value = opening.environment().getOrDefault(name, "");
      if (value.startsWith("/")) {
        return Path.of(value).normalize();
      }
    }
    return opening.folder();
  }

  @Override
  public Reply.Welcome run() {
    return run;
  }

  @Override
  public Passed pass(String command) {
    return pass(Request.of(command, Language.BASH, Author.AGENT, here).withStanding(standing));
  }

  @Override
  public Passed pass(ToolUse use, Supplier<Details> details) {
    return pass(Request.of(use, standing, here));
  }

  private Passed pass(Request request) {
    Passage passage = gate.submit(request, _ -> CompletableFuture.completedFuture(alone)).join();
    return new Passed(Rulings.of(passage), passage::exited);
  }

  @Override
  public void close() {
    gate.close();
  }
}
