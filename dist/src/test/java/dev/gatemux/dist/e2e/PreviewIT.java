package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The badge, the popover, the blast radius and dry runs, as a person meets them. */
class PreviewIT extends EndToEnd {
  private static final String UP = "\033[A";

  @BeforeEach
  void makeProject() throws Exception {
    Programs.require("git");
    user.config("profile = \"work\"\n");
    user.environment.put("TMPDIR", Files.createDirectory(user.root.resolve("tmp")).toString());
    String script =
        """
        git init -q; mkdir build; for n in $(seq 1200); do printf 12345 > build/part$n; done
        echo one > notes; git add .; git -c user.name=A -c user.email=a@example.com commit -qm first
        echo two >> notes; printf 12345 > 'build/my idea'
        """;
    ProcessBuilder setUp = new ProcessBuilder("sh", "-ec", script).directory(user.work.toFile());
    setUp.environment().clear();
    setUp.environment().putAll(user.environment);
    assertThat(setUp.start().waitFor()).isZero();
  }

  private Screen openShell(String shell) throws IOException {
    user.environment.put("SHELL", Programs.require(shell).toString());
    user.environment.put("PS1", PROMPT + " ");
    Files.writeString(user.home.resolve(".zshrc"), "PS1='ready$ '; RPS1='right'\n");
    Files.writeString(
        Files.createDirectories(user.root.resolve("config/fish")).resolve("config.fish"),
        "function fish_prompt; printf 'ready$ '; end; set fish_greeting\n");
    return user.open().awaitText(PROMPT);
  }

  @Test
  void theConfirmationCountsAndPreviewLists() throws IOException {
    Screen screen = openShell("bash").type("rm -r build\r");
    screen.awaitText("Run anyway", "1,201 files, 6.0 kB, 1 not in git", "build/my idea");
    screen.answer("Run anyway", "p").awaitText("delete  build/part");
    screen.type("\033[F").awaitText("-12", " of 12").type("n").awaitGone("Run anyway");
    assertThat(user.work.resolve("build/my idea")).exists();

    screen.type("git reset --hard\r").awaitText("uncommitted changes in 1 file (+1 -0 lines)");
    screen.type("\003").awaitGone("Run anyway").type("git checkout .\r").awaitText("Overwrites");
    assertThat(screen.text()).doesNotContain("routine");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "dash"})
  void dryRunPreviewsByItselfAndTakesNoKey(String shell) throws IOException {
    user.config("dry-run = true\n");
    Screen screen = openShell(shell).type("rm -r build\r");
    screen.awaitText("not executed", "1,201 files", "delete  build/", "has the whole list");
    screen.type("echo next").awaitText(PROMPT + " echo next").awaitGone("1,201 files");
    assertThat(user.work.resolve("build/my idea")).exists();
  }

  @Test
  void aWaitingLineThatIsTooWideEndsInNoStrayCharacter() throws IOException {
    String line = "rm -r build # " + "a".repeat(100) + "Z";
    openShell("bash").type(line + "\r").awaitText("Run anyway");
    String cut = (PROMPT + " " + line).substring(0, 77);
    eventually().untilAsserted(() -> assertThat(user.ok("capture-pane", "-p")).isEqualTo(cut));
  }

  @Test
  void previewLoadsTheToolsOwnDryRun() throws IOException {
    Screen screen = openShell("bash").type("git clean -fd\r");
    screen.awaitText("Deletes 1 file, 5 bytes, 1 not in git").answer("Run anyway", "p");
    screen.awaitText(PROMPT + " git clean -fd --dry-run").awaitGone("Run anyway");
    screen.type("\r").awaitText("Would remove build/my idea");
    assertThat(user.work.resolve("build/my idea")).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish", "dash"})
  void theBadgeFollowsTheLineAndThePopoverReplacesIt(String shell) throws IOException {
    Screen screen = openShell(shell);
    screen.type("mkdir x").awaitText("caution");
    screen.type("\025ls").awaitText("● safe");
    screen.type("; rm build/my*").awaitText("destructive");
    screen.type(PREFIX + "R").awaitText("Being typed", "1 file, 5 bytes", "Use this instead");
    screen.type("t").awaitText("paths.delete");
    screen
        .type("u")
        .awaitGone("Being typed")
        .awaitText(PROMPT + " ls; mv -v -- build/my*", "caution");
    assertThat(user.audit()).noneMatch(row -> row.path("command").asText().contains("build"));

    screen.type("\r");
    Path idea = user.work.resolve("build/my idea");
    eventually().until(() -> !Files.exists(idea));
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish"})
  void theBadgeReadsARecalledAndEditedLine(String shell) throws IOException {
    Screen screen = openShell(shell);
    screen.type("echo rm notes\r").awaitText("● safe").awaitCount(PROMPT, 2);
    screen.type(UP).awaitCount("echo rm notes", 2);
    screen.type("\001" + "\033[3~".repeat("echo ".length())).awaitText("destructive");
    screen.type(PREFIX + "R").awaitText("│ $ rm notes  ", "1 with uncommitted changes");
  }

  @Test
  void aClickOnTheBadgeShowsTheLastCommand() throws IOException {
    Screen screen = openShell("bash").type("mkdir made\r").awaitText("caution");
    screen.awaitCount(PROMPT, 2);
    int x = screen.text().lines().toList().get(23).indexOf("caution") + 1;
    screen.type("\033[<0;" + x + ";24M\033[<0;" + x + ";24m");
    screen.awaitText("Last command", "$ mkdir made", "Explain in detail");
  }

  @Test
  void textThatIsNotEchoedIsNotJudged() throws IOException {
    Screen screen = openShell("dash");
    screen.type("true\r").awaitText("● safe").awaitCount(PROMPT, 2);
    screen.type("stty -echo\r").awaitCount(PROMPT, 3).type("rm hidden");
    eventually()
        .during(Duration.ofMillis(500))
        .untilAsserted(() -> assertThat(screen.text()).doesNotContain("destructive"));
    screen.type(PREFIX + "R").awaitText("Last command");
    assertThat(screen.text()).doesNotContain("hidden");
  }
}
