package dev.gatemux.gate.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Recorder;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.AgentCall;
import dev.gatemux.gate.policy.Check;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Standing;
import dev.gatemux.gate.policy.ToolClass;
import dev.gatemux.gate.policy.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What the modes, the session's trust and a project's rejections make of each class. */
class ModesTest {
  private final List<Row> rows = new ArrayList<>();
  private Project project;

  @BeforeEach
  void layOut(@TempDir Path scratch) throws IOException {
    project =
        new Project(scratch, "protected-types = ['.pdf']\nalways-ask = ['make deploy']")
            .with("a.txt .env src/b.txt");
  }

  private Gate gate(Settings settings) {
    return new Gate(
        settings,
        HostNames.LITERAL,
        new Recorder() {
          @Override
          public long append(Row row, boolean durable) {
            rows.add(row);
            return rows.size();
          }

          @Override
          public void appendExit(long row, Instant time, int code) {}
        });
  }

  private Decision decide(String step, Standing standing) {
    return project.gate().decide(project.request(step, standing));
  }

  /**
   * A group for each profile, Personal first, with a letter for each mode: default, auto,
   * acceptEdits, plan, dontAsk, bypassPermissions. r runs, e asks and Enter approves, y asks and
   * Enter does nothing, b blocks.
   */
  @ParameterizedTest
  @CsvSource({
    "@READ a.txt,        READ,            rrrrrr rrrrrr rrrrrr rrrrrr",
    "@READ .env,         SENSITIVE_READ,  yyyybr yyyybr yyyybr yyyybr",
    "cat .env,           SENSITIVE_READ,  yyyybr yyyybr yyyybr yyyybr",
    "@WRITE a.txt,       LOCAL_EDIT,      yrrbbr yrrbbr yyybby yyybby",
    "@EDIT a.txt,        LOCAL_EDIT,      yrrbbr yrrbbr yyybby yyybby",
    "git status,         SHELL_SAFE,      rrrrrr rrrrrr rrrrrr rrrrrr",
    "npm install,        SHELL_MEDIUM,    eeebbr eeebbr yyybby yyybby",
    "curl example.com,   NETWORK,         eeebbr eeebbr yyybby yyybby",
    "@FETCH example.com, NETWORK,         eeeebr eeeebr yyyyby yyyyby",
    "echo $(date),       SHELL_DANGEROUS, yyyybr yyyybr yyyybr yyyybr",
    "chmod +x a.txt,     SHELL_DANGEROUS, yyybbr yyybbr yyybby yyybby",
    "rm a.txt,           SHELL_DANGEROUS, yyybbr yyybby yyybby bbbbbb",
    "@WRITE ../a.txt,    SHELL_DANGEROUS, yyybbr yyybbr yyybby yyybby",
    "@DELETE a.txt,      DESTRUCTIVE,     yyybbr yyybby yyybby bbbbbb",
    // No mode lifts Always ask, Never allowed, a protected type, a doubt or what is barred.
    "@DELETE src,        DESTRUCTIVE,     yyybby yyybby yyybby bbbbbb",
    "rm -r src,          SHELL_DANGEROUS, yyybby yyybby yyybby bbbbbb",
    "make deploy,        SHELL_MEDIUM,    yyybby yyybby yyybby yyybby",
    "echo $(,            SHELL_DANGEROUS, yyybby yyybby yyybby yyybby",
    "mkfs.ext4 /dev/sda, SHELL_DANGEROUS, bbbbbb bbbbbb bbbbbb bbbbbb",
    "@WRITE /dev/sda,    SHELL_DANGEROUS, bbbbbb bbbbbb bbbbbb bbbbbb",
    "@READ a.pdf,        SENSITIVE_READ,  bbbbbb bbbbbb bbbbbb bbbbbb",
    "sudo rm -rf src,    SHELL_DANGEROUS, bbbbbb bbbbbb bbbbbb bbbbbb"
  })
  void everyClassInEveryModeAndProfile(String step, ToolClass toolClass, String expected) {
    StringJoiner found = new StringJoiner(" ");
    for (Profile profile : Profile.values()) {
      Gate gate = gate(project.settings().withProfile(profile));
      StringBuilder letters = new StringBuilder();
      for (Mode mode : Mode.values()) {
        Decision decision = gate.decide(project.request(step, project.standing(mode)));
        assertThat(decision.call().toolClass()).isEqualTo(toolClass);
        letters.append(
            switch (decision.verdict()) {
              case RUN -> 'r';
              case CONFIRM -> decision.call().enterApproves() ? 'e' : 'y';
              case BLOCK -> 'b';
            });
      }
      found.add(letters);
    }
    assertThat(found).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "mkdir a, RUN, true",
    "curl example.com, RUN, true",
    "@WRITE a.txt, RUN, true",
    "make deploy, CONFIRM, true",
    "cat .env, CONFIRM, false",
    "@READ .env, CONFIRM, false",
    "rm a.txt, CONFIRM, false",
    "@WRITE ../a.txt, CONFIRM, false",
    "@DELETE a.txt, CONFIRM, false"
  })
  void trustCoversItsToolButNoClassThatNeedsYes(String step, Verdict verdict, boolean offered) {
    Standing standing = project.standing(Mode.DEFAULT);
    AgentCall call = decide(step, standing).call();
    assertThat(call.trustable()).isEqualTo(offered);
    assertThat(decide(step, standing.withTrusted(Set.of(call.tool()))).verdict())
        .isEqualTo(verdict);
    assertThat(decide(step, standing.withTrusted(Set.of("other"))).verdict())
        .isEqualTo(Verdict.CONFIRM);
  }

  @Test
  void anAcceptedPlanAsksAsTheDefaultModeDoes() {
    Standing planning = project.standing(Mode.PLAN);
    assertThat(decide("mkdir a", planning.withTrusted(Set.of("run_command"))).verdict())
        .isEqualTo(Verdict.BLOCK);
    assertThat(decide("mkdir a", planning.withPlanAccepted(true)).verdict())
        .isEqualTo(Verdict.CONFIRM);
  }

  @ParameterizedTest
  @EnumSource(Mode.class)
  void aRejectionHoldsInEveryModeAndOutranksTrust(Mode mode) {
    Standing plain = project.standing(mode).withPlanAccepted(true);
    Set<String> keys =
        Set.of(
            decide("npm install x", plain).call().key(),
            decide("@WRITE a.txt", plain).call().key());
    Standing standing =
        plain.withRejected(keys).withTrusted(Set.of("run_command", "WRITE_tool", "EDIT_tool"));
    for (String step : List.of(" npm  install x\n", "@WRITE a.txt", "@EDIT src/../a.txt")) {
      assertThat(decide(step, standing).reason()).as(step).contains("rejected");
      assertThat(decide(step, standing).verdict()).isEqualTo(Verdict.BLOCK);
    }
    for (String step : List.of("npm install y", "@WRITE src/b.txt", "@READ a.txt")) {
      assertThat(decide(step, standing).verdict()).as(step).isEqualTo(Verdict.RUN);
    }
  }

  @ParameterizedTest
  @EnumSource(Mode.class)
  void noModeLiftsDryRun(Mode mode) {
    try (Gate gate = gate(project.settings().withDryRun(true))) {
      for (String step : List.of("ls", "mkdir a", "@READ a.txt", "@WRITE a.txt")) {
        assertThat(submit(gate, step, project.standing(mode), Answer.RUN).released()).isFalse();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "RUN, CONFIRMED, yes",
    "ENTER, CONFIRMED, enter",
    "ALWAYS, CONFIRMED, always",
    "CANCEL, DECLINED, no",
    "SKIP, DECLINED, skip",
    "REJECT, DECLINED, reject",
    "EDITED, DECLINED, edited",
    "TIMED_OUT, DECLINED, timed-out",
    "WITHDRAWN, DECLINED, withdrawn",
    "CLOSED, DECLINED, closed"
  })
  void aRowSaysWhoAskedAndHowItWasAnswered(Answer answer, Outcome outcome, String how) {
    try (Gate gate = gate(project.settings())) {
      assertThat(submit(gate, "mkdir a", project.standing(Mode.AUTO), answer).answer())
          .contains(answer);
    }
    assertThat(rows.getFirst().outcome()).isEqualTo(outcome);
    assertThat(rows.getFirst().agent())
        .isEqualTo(
            new Row.Agent(
                "test-agent",
                "run_command",
                ToolClass.SHELL_MEDIUM,
                project.folder.toString(),
                how));
  }

  @Test
  void anApprovalDoesNotOutlastAFileThatBecameProtected() throws IOException {
    project.with("b.pdf").link("source", "a.txt");
    Request request = project.request("cp source copy", project.standing(Mode.AUTO));
    CompletableFuture<Void> asked = new CompletableFuture<>();
    CompletableFuture<Answer> answer = new CompletableFuture<>();
    try (Gate gate = gate(project.settings())) {
      CompletableFuture<Passage> passage =
          gate.submit(
              request,
              _ -> {
                asked.complete(null);
                return answer;
              });
      asked.join();
      Files.delete(project.folder.resolve("source"));
      project.link("source", "b.pdf");
      answer.complete(Answer.RUN);
      assertThat(passage.join().decision().decidedBy()).isEqualTo(Check.PROTECTED_TYPES);
      assertThat(passage.join().released()).isFalse();
    }
  }

  private Passage submit(Gate gate, String step, Standing standing, Answer answer) {
    return gate.submit(
            project.request(step, standing), _ -> CompletableFuture.completedFuture(answer))
        .join();
  }
}
