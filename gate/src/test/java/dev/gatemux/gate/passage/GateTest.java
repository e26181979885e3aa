package dev.gatemux.gate.passage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Check;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Tint;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Language;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class GateTest {
  private static final Asker NOBODY = _ -> CompletableFuture.failedFuture(new AssertionError());
  private static final Asker YES = _ -> CompletableFuture.completedFuture(Answer.RUN);

  private final MemoryLog log = new MemoryLog();
  private final Settings work = Settings.defaults().withProfile(Profile.WORK);
  private final Gate gate = new Gate(work, HostNames.LITERAL, log);
  private final CompletableFuture<Decision> asked = new CompletableFuture<>();
  private final CompletableFuture<Answer> answer = new CompletableFuture<>();
  private final Asker dialog =
      decision -> {
        asked.complete(decision);
        return answer;
      };

  @AfterEach
  void close() {
    gate.close();
  }

  private static Request line(String text) {
    return Request.of(text, Language.BASH, Author.TYPED, Surroundings.UNKNOWN);
  }

  private Outcome outcome(String text, Asker asker) {
    return gate.submit(line(text), asker).join().outcome();
  }

  @Test
  void theRowIsWrittenBeforeReleaseAndSyncedOnlyForDestructiveLines() {
    assertThat(gate.submit(line("ls"), NOBODY).thenApply(_ -> List.copyOf(log.lines)).join())
        .containsExactly("ran ls");
    outcome("mkdir a", NOBODY);
    outcome("rm a", YES);
    outcome("rm b", _ -> CompletableFuture.completedFuture(Answer.CANCEL));
    outcome("rm -rf /", YES);
    assertThat(log.lines)
        .containsExactly(
            "ran ls",
            "ran mkdir a",
            "confirmed rm a (synced)",
            "declined rm b",
            "blocked rm -rf /");
  }

  @Test
  void onlyAReleasedLineTakesAnExitCodeAndOnlyOnce() {
    Passage ran = gate.submit(line("ls"), NOBODY).join();
    gate.submit(line("rm -rf /"), NOBODY).join().exited(0);
    ran.exited(2);
    ran.exited(3);
    gate.close();
    assertThat(log.lines).containsExactly("ran ls", "blocked rm -rf /", "exit 2 of 1");
  }

  @Test
  void anOpenDialogHoldsUpNoOtherLineAndIsDeclinedAtTheEnd() {
    CompletableFuture<Passage> waiting = gate.submit(line("rm a"), dialog);
    assertThat(outcome("ls", NOBODY)).isEqualTo(Outcome.RAN);
    gate.close();
    assertThat(waiting.join().released()).isFalse();
    assertThat(log.lines).containsExactly("ran ls", "declined rm a");
  }

  @Test
  void anAskerThatFailsDeclines() {
    assertThat(outcome("rm a", NOBODY)).isEqualTo(Outcome.DECLINED);
    Asker broken =
        _ -> {
          throw new IllegalStateException();
        };
    assertThat(outcome("rm a", broken)).isEqualTo(Outcome.DECLINED);
  }

  @Test
  void dryRunReleasesNothingAndAsksNobody() {
    gate.controls().setDryRun(true);
    assertThat(Stream.of("ls", "rm a", "rm -rf /").map(text -> outcome(text, NOBODY)))
        .containsExactly(Outcome.DRY_RUN, Outcome.DRY_RUN, Outcome.BLOCKED);
  }

  @Test
  void dryRunIsReadAgainAfterTheAnswer() {
    CompletableFuture<Passage> passage = gate.submit(line("rm a"), dialog);
    asked.join();
    gate.controls().setDryRun(true);
    answer.complete(Answer.RUN);
    assertThat(passage.join().outcome()).isEqualTo(Outcome.DRY_RUN);
    assertThat(log.lines).containsExactly("ran dry-run: on", "dry-run rm a");
  }

  @Test
  void anApprovalDoesNotOutrankANewerBlock() {
    CompletableFuture<Passage> passage = gate.submit(line("rm a"), dialog);
    asked.join();
    gate.controls().setProfile(Profile.LOCKED_DOWN);
    answer.complete(Answer.RUN);
    assertThat(passage.join().outcome()).isEqualTo(Outcome.BLOCKED);
  }

  @Test
  void aFailingClassifierAsksAndSaysWhy() {
    Gate.Assessor broken =
        (_, _, _) -> {
          throw new IllegalStateException("bad rule");
        };
    Decision decision =
        new Gate(work, broken, HostNames.LITERAL, log, Clock.systemUTC()).decide(line("ls"));
    assertThat(decision.verdict()).isEqualTo(Verdict.CONFIRM);
    assertThat(decision.reason()).contains("bad rule");
  }

  @Test
  void aFailingLookupAsksAndKeepsTheFloorOfTheGivenName() {
    HostNames broken =
        new HostNames() {
          @Override
          public Set<String> names(Destination destination, List<Glob> wanted) {
            throw new IllegalStateException("odd file");
          }
        };
    try (Gate other = new Gate(work.withPolicy(prod()), broken, log)) {
      Decision decision = other.decide(line("ssh prod-1 ls"));
      assertThat(decision.reason()).contains("odd file");
      assertThat(decision.profile()).isEqualTo(Profile.PRODUCTION);
      assertThat(other.hostProfile(List.of(Destination.named("prod-1"))).join()).isPresent();
    }
  }

  @Test
  void aLoginDoesNotWaitForAHostsOtherNamesButAChangeDoes() {
    List<String> lookedUp = new CopyOnWriteArrayList<>();
    HostNames slow =
        new HostNames() {
          @Override
          public Set<String> names(Destination destination, List<Glob> wanted) {
            lookedUp.add(destination.name());
            return Set.of(destination.name(), "prod-db");
          }
        };
    try (Gate other = new Gate(work.withPolicy(prod()), slow, log)) {
      assertThat(other.submit(line("ssh db"), NOBODY).join().released()).isTrue();
      assertThat(lookedUp).isEmpty();
      assertThat(other.submit(line("ssh db rm a"), YES).join().decision().hostProfile())
          .isNotNull();
    }
  }

  @Test
  void aCallersDoubtOrAnUnreadableLineAsks() {
    assertThat(gate.decide(line("ls").withDoubt("the screen moved")).reason())
        .contains("the screen moved");
    assertThat(gate.decide(line("ls )")).decidedBy()).isEqualTo(Check.ASSESSMENT);
  }

  @Test
  void aFullDiskAsksAboveSafeLocksNobodyOutAndLosesNoRow() {
    log.full = true;
    CompletableFuture<Passage> first = gate.submit(line("mkdir a"), dialog);
    assertThat(asked.join().reason()).contains("No space left on device");
    answer.complete(Answer.RUN);
    first.join().exited(0);
    assertThat(outcome("df", NOBODY)).isEqualTo(Outcome.RAN);
    assertThat(gate.logTrouble()).isPresent();
    log.full = false;
    assertThat(outcome("mkdir b", NOBODY)).isEqualTo(Outcome.RAN);
    assertThat(gate.logTrouble()).isEmpty();
    assertThat(log.lines)
        .containsExactly("confirmed mkdir a", "exit 0 of 1", "ran df", "ran mkdir b");
  }

  @Test
  void theMachinesOwnFloorHoldsOnlyForSomeoneWhoCameOverSsh() {
    HostNames machine =
        new HostNames() {
          @Override
          public Set<String> ownNames() {
            return Set.of("prod-7");
          }
        };
    try (Gate other = new Gate(work.withPolicy(prod()), machine, log)) {
      assertThat(other.decide(line("mkdir a")).verdict()).isEqualTo(Verdict.RUN);
      other.controls().setArrivedOverSsh(true);
      assertThat(other.decide(line("mkdir a")).verdict()).isEqualTo(Verdict.CONFIRM);
      assertThat(other.hostProfile(List.of()).join()).contains(HostProfile.template());
    }
  }

  @Test
  void anyoneMayTightenButLooseningTakesAKey() {
    Controls controls = gate.controls();
    assertThat(controls.requestProfile(Profile.PRODUCTION)).isCompletedWithValue(true);
    assertThat(controls.requestDryRun(true)).isCompletedWithValue(true);
    CompletableFuture<Boolean> lower = controls.requestProfile(Profile.PERSONAL);
    CompletableFuture<Boolean> off = controls.requestDryRun(false);
    assertThat(controls.profile()).isEqualTo(Profile.PRODUCTION);
    controls.waiting().orElseThrow().approve();
    controls.waiting().orElseThrow().refuse();
    assertThat(List.of(lower.join(), off.join())).containsExactly(true, false);
    assertThat(controls.profile()).isEqualTo(Profile.PERSONAL);
    assertThat(controls.dryRun()).isTrue();
    gate.close();
    assertThat(log.lines)
        .containsExactly(
            "ran profile: production",
            "ran dry-run: on",
            "confirmed profile: personal",
            "declined dry-run: off");
  }

  @Test
  void aKeyMeantForAnOlderQuestionApprovesNothing() {
    Controls controls = gate.controls();
    CompletableFuture<Boolean> lower = controls.requestProfile(Profile.PERSONAL);
    Controls.Loosening shown = controls.waiting().orElseThrow();
    controls.setProfile(Profile.LOCKED_DOWN);
    shown.approve();
    assertThat(lower).isCompletedWithValue(false);
    assertThat(controls.profile()).isEqualTo(Profile.LOCKED_DOWN);
  }

  @Test
  void anEditAddsRulesAtOnceAndDropsThemAfterAKey() {
    Controls controls = gate.controls();
    controls.reload(work.withPolicy(prod()));
    assertThat(controls.waiting()).isEmpty();
    controls.reload(work.withPolicy(hosts("db-*", Profile.WORK)));
    assertThat(controls.policy().hostProfile(List.of("db-1"))).isPresent();
    assertThat(controls.policy().hostProfile(List.of("prod-1"))).isPresent();
    Controls.Loosening drop = controls.waiting().orElseThrow();
    assertThat(drop.question()).contains("host prod-* (Production)");
    drop.approve();
    assertThat(controls.policy().hostProfile(List.of("prod-1"))).isEmpty();
    controls.reload(work.withPolicy(hosts("db-*", Profile.LOCKED_DOWN)));
    assertThat(controls.waiting()).isEmpty();
  }

  @Test
  void anUnchangedProfileInTheFileLeavesTheLiveOneAlone() {
    gate.controls().setProfile(Profile.PERSONAL);
    gate.controls().reload(work.withPolicy(prod()));
    assertThat(gate.controls().profile()).isEqualTo(Profile.PERSONAL);
  }

  private static Policy prod() {
    return Policy.of(Pack.ofHosts("config", Path.of("/c"), List.of(HostProfile.template())));
  }

  private static Policy hosts(String pattern, Profile floor) {
    HostProfile host = new HostProfile(new Glob(pattern), floor, Tint.RED, "H");
    return Policy.of(Pack.ofHosts("config", Path.of("/c"), List.of(host)));
  }
}
