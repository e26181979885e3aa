package dev.gatemux.gate.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Standing;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Protection over time: through renames, later sessions and a repository's history. */
class PrivateFilesTest {
  private Project project;

  @BeforeEach
  void layOut(@TempDir Path scratch) throws IOException {
    project =
        new Project(scratch, "protected-types = ['documents']")
            .with("pay.pdf .env secrets/db.txt plain/notes.txt");
  }

  private Path at(String name) {
    return project.folder.resolve(name);
  }

  /** The test then does to the files what the step would have done. */
  private Passage pass(String step, Answer answer) {
    try (Gate gate = project.gate()) {
      Request request = project.request(step, project.standing(Mode.BYPASS_PERMISSIONS));
      return gate.submit(request, _ -> CompletableFuture.completedFuture(answer)).join();
    }
  }

  private void release(String step) {
    assertThat(pass(step, Answer.CANCEL).released()).as(step).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@MOVE pay.pdf plain/a.txt",
        "mv pay.pdf plain/a.txt",
        "cd plain && mv ../*.pdf a.txt",
        "git mv pay.pdf plain/a.txt",
        "rename s/pay.pdf/a.txt/ *",
        "find . -name '*.pdf' -exec mv {} plain/a.txt ';'",
        "for f in *.pdf; do mv $f plain/a.txt; done",
        "mv pay.pdf \"$UNSEEN\"",
        "ln pay.pdf plain/a.txt"
      })
  void aRenameShedsNoProtectionInALaterSession(String rename) throws IOException {
    release(rename);
    Files.move(at("pay.pdf"), at("plain/a.txt"));
    assertThat(project.kindOf("@READ plain/a.txt")).isEqualTo("protected");
    assertThat(project.kindOf("grep -r x plain")).isEqualTo("protected");
    assertThat(project.kindOf("cat plain/notes.txt")).isEqualTo("shell-safe");

    Files.writeString(at("plain/a.txt"), "more", StandardOpenOption.APPEND);
    Files.move(at("plain"), at("other"));
    assertThat(project.kindOf("cat other/*")).isEqualTo("protected");
    assertThat(new Privacy(project.settings().policy(), project.folder).of(at("other/a.txt")))
        .isEqualTo(Privacy.Level.PROTECTED);
  }

  @Test
  void aMoveToAnotherFileSystemShedsNoneEither() throws IOException {
    release("mv pay.pdf a.txt");
    Files.copy(at("pay.pdf"), at("a.txt"), StandardCopyOption.COPY_ATTRIBUTES);
    Files.delete(at("pay.pdf"));
    assertThat(project.kindOf("cat a.txt")).isEqualTo("protected");
    release("echo more >> a.txt");
    Files.writeString(at("a.txt"), "more", StandardOpenOption.APPEND);
    assertThat(project.kindOf("cat a.txt")).isEqualTo("protected");
  }

  @Test
  void aRenamedSecretStillAsks() throws IOException {
    release("mv .env settings; mv secrets public");
    Files.move(at(".env"), at("settings"));
    Files.move(at("secrets"), at("public"));
    assertThat(project.kindOf("cat settings")).isEqualTo("sensitive-read");
    assertThat(project.kindOf("@READ public/db.txt")).isEqualTo("sensitive-read");
  }

  @Test
  void aMarkEndsWithItsFileOrItsRule() throws IOException {
    release("mv pay.pdf a.txt");
    Files.move(at("pay.pdf"), at("a.txt"));
    Files.writeString(project.folders.configFile(), "");
    assertThat(project.kindOf("cat a.txt")).isEqualTo("shell-safe");

    Files.writeString(project.folders.configFile(), "protected-types = ['.pdf']");
    Decision refused = pass("cat a.txt", Answer.RUN).decision();
    assertThat(refused.reason()).contains("a.txt, also known as pay.pdf", "config.toml");
    Files.delete(at("a.txt"));
    Files.writeString(at("a.txt"), "new");
    assertThat(project.kindOf("cat a.txt")).isEqualTo("shell-safe");
  }

  @Test
  void onlyTryingARenameWritesNothing() {
    assertThat(project.kindOf("mv pay.pdf a.txt")).isEqualTo("shell-medium");
    assertThat(project.folders.state()).doesNotExist();
  }

  @Test
  void marksThatCannotBeUsedMakeEveryStepAskAndStillRefuseByName() throws IOException {
    Files.createDirectories(project.folders.state().resolve(Marks.FILE));
    Decision decision = pass("cat plain/notes.txt", Answer.CANCEL).decision();
    assertThat(decision.verdict()).isEqualTo(Verdict.CONFIRM);
    assertThat(decision.reason()).contains("renamed files");
    assertThat(project.kindOf("cat pay.pdf")).isEqualTo("protected");
    assertThat(project.kindOf("rm ~/.config/gatemux/config.toml")).isEqualTo("barred");
  }

  @Test
  void aHeadingThatWasCutShortSpoilsNoMark() throws IOException {
    Files.writeString(
        Files.createDirectories(project.folders.state()).resolve(Marks.FILE), "gatemux ren");
    release("mv pay.pdf b");
    Files.move(at("pay.pdf"), at("b"));
    assertThat(project.kindOf("cat b")).isEqualTo("protected");
  }

  @Test
  void aLineOfMarksThatWasCutShortSpoilsNoOther() throws IOException {
    release("mv .env a");
    Files.writeString(
        project.folders.state().resolve(Marks.FILE), "\nino\t%2", StandardOpenOption.APPEND);
    release("mv pay.pdf b");
    Files.move(at("pay.pdf"), at("b"));
    assertThat(project.kindOf("cat b")).isEqualTo("protected");
  }

  @Test
  void gitAsksOnlyWhereItWouldShowAPrivateFile() throws Exception {
    project.git("init -q");
    project.git("add .env");
    project.git("commit -qm secret");
    project.git("add plain");
    project.git("commit -qm plain");
    Files.writeString(at("plain/notes.txt"), "changed");
    for (String line :
        new String[] {
          "git diff",
          "git show",
          "git log -p -1",
          "git log",
          "git log -p -- plain",
          "git grep x -- plain",
          "git show --stat HEAD~1"
        }) {
      assertThat(project.kindOf(line)).as(line).isEqualTo("shell-safe");
    }
    for (String line :
        new String[] {
          "git show HEAD~1",
          "git log -p",
          "git grep x",
          "git archive HEAD",
          "cd plain; git log -n 2 -p"
        }) {
      assertThat(project.kindOf(line)).as(line).isEqualTo("sensitive-read");
    }
    Files.writeString(at(".env"), "changed");
    assertThat(project.kindOf("git diff")).isEqualTo("sensitive-read");
    assertThat(project.kindOf("git diff --cached")).isEqualTo("shell-safe");
    assertThat(project.kindOf("git diff plain")).isEqualTo("shell-safe");
    project.git("stash -q");
    assertThat(project.kindOf("git stash show -p")).isEqualTo("sensitive-read");

    assertThat(project.kindOf("git add -A && git diff --cached")).isEqualTo("protected");

    Files.write(at("pay.pdf"), new byte[] {0, 1, 2});
    project.git("add pay.pdf");
    assertThat(project.kindOf("git diff --cached")).isEqualTo("shell-safe");
    assertThat(project.kindOf("git diff --cached --binary")).isEqualTo("protected");
  }

  @ParameterizedTest
  @CsvSource({
    "ls, shell-safe",
    "cat notes.txt, shell-safe",
    "cat .env, sensitive-read",
    "grep x ~/.ssh/id_rsa, sensitive-read",
    "cat *.pdf, protected",
    "some-tool a.pdf, protected",
    "mkdir a, shell-dangerous",
    "sudo rm -rf a, barred",
    "echo x > ~/.config/gatemux/config.toml, barred"
  })
  void inARemotePaneNamesDecide(String line, String kind) {
    assertThat(kindOf(line, Surroundings.remote("db"))).isEqualTo(kind);
  }

  @Test
  void theUsersAliasesAreFollowedAndTheirSubstitutionsAreNotTheAgents() {
    Surroundings place =
        project
            .place()
            .withDefinitions(Map.of("g", "gatemux", "here", "ls $(pwd)", "c", "cat"), Map.of());
    assertThat(kindOf("g send-keys y", place)).isEqualTo("barred");
    assertThat(kindOf("c pay.pdf", place)).isEqualTo("protected");
    assertThat(kindOf("here", place)).isEqualTo("shell-safe");
    assertThat(kindOf("c $(echo x)", place)).isEqualTo("shell-dangerous");
  }

  @ParameterizedTest
  @CsvSource({
    "secrets/app, secrets/app, src/a.c, shell-safe",
    "credentials/team/app, credentials/team/app/src, a.c, shell-safe",
    "secrets/app, secrets/app, secrets/a.c, sensitive-read",
    "secrets/app, secrets/app, .env, sensitive-read",
    "secrets/app, secrets/app, ../a.c, sensitive-read",
    "secrets, secrets, a.c, sensitive-read",
    "elsewhere, secrets/app, a.c, sensitive-read",
    "app, app/secrets/prod, a.c, sensitive-read",
    ".password-store/app, .password-store/app, a.c, sensitive-read"
  })
  void aFolderAboveARepositoryDoesNotMakeItSecret(
      String repository, String folder, String file, String kind) throws IOException {
    project.with(repository + "/.git/HEAD " + folder + "/" + file);
    Standing standing = Standing.of("a", Mode.AUTO, at(folder).toString());
    Request read = project.request("cat " + folder + "/" + file, standing);
    assertThat(Project.kindOf(project.gate().decide(read))).isEqualTo(kind);
  }

  @Test
  void aRefusalOfReviewSaysWhatIsKeptFromTheAgent() {
    assertThat(pass("gatemux review diff", Answer.RUN).decision().reason())
        .contains("keeps for the user")
        .doesNotContain("pane");
  }

  @Test
  void aProjectInAnAgentsOwnFolderIsEditedLikeAnyOther() {
    Standing standing = Standing.of("a", Mode.AUTO, project.home + "/.codex/worktrees/shop");
    Gate gate = project.gate();
    assertThat(
            Project.kindOf(
                gate.decide(project.request("@WRITE ~/.codex/worktrees/shop/a", standing))))
        .isEqualTo("local-edit");
    assertThat(
            Project.kindOf(
                gate.decide(
                    project.request("@WRITE ~/.codex/worktrees/shop/.codex/hooks.json", standing))))
        .isEqualTo("shell-dangerous");
  }

  private String kindOf(String line, Surroundings place) {
    Request request = Request.of(line, Language.BASH, Author.AGENT, place);
    return Project.kindOf(project.gate().decide(request.withMode(Mode.BYPASS_PERMISSIONS)));
  }
}
