package dev.gatemux.dist.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gatemux.gate.config.Folders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code runbook --check}. The steps are judged, and never run. */
class RunbookCommandTest {
  @TempDir Path home;

  /** The exit code on a line of its own, then all that was printed. */
  private String run(String line) {
    Map<String, String> environment = Map.of("HOME", home.toString());
    Folders folders = Folders.of(environment).withSystem(home.resolve("etc"), 0);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String[] args = ("runbook " + line).split(" ");
    assertThat(Cli.handles(args)).isTrue();
    Path work = home.resolve("work");
    var console =
        new Console(environment, () -> folders, work, InputStream.nullInputStream(), out, out);
    return Cli.run(args, console) + "\n" + out.toString(UTF_8);
  }

  private Path file() throws IOException {
    return Files.createDirectories(home.resolve("work")).resolve("a.md");
  }

  private String check(String options, String... steps) throws IOException {
    Files.writeString(
        file(),
        Arrays.stream(steps)
            .map(step -> "```sh\n" + step + "\n```\n")
            .collect(Collectors.joining()));
    return run(("a.md --check " + options).strip());
  }

  @Test
  void theExitCodeIsTheStrictestVerdict() throws IOException {
    assertThat(check("", "ls", "rm x")).startsWith("0\n").contains("a.md:2: step 1: safe, run: ls");
    assertThat(check("--profile work", "ls", "ls\ngit reset --hard", "ls"))
        .startsWith("10\n")
        .contains("a.md:6: destructive: ", "a.md: destructive, confirm: 3 steps");
    assertThat(check("", "rm -rf /", "ls")).startsWith("20\n");
    assertThat(check("--profile lax", "ls")).startsWith("2\n").contains("lax");
  }

  @Test
  void stepsAreARunbooksSoAlwaysAskHolds() throws IOException {
    assertThat(check("", "rm -r data")).startsWith("10\n").contains("Always ask");
  }

  @Test
  void aStepIsJudgedInTheShellThatEarlierOnesLeave() throws IOException {
    assertThat(check("", "cd /", "rm -rf *")).startsWith("20\n");
    assertThat(check("", "(cd /)", "rm -rf *")).startsWith("10\n");
    assertThat(check("", "export D=/etc", "rm -rf $D")).startsWith("20\n");
    assertThat(check("", "rm -rf $D/*")).startsWith("20\n");
    assertThat(check("", "D=old", "rm -rf $D/*")).startsWith("10\n");
    assertThat(check("", "D=$(cat x)", "rm -rf $D/*")).startsWith("10\n");
    assertThat(check("", "wipe() { rm -rf \"$1\"; }", "wipe /usr")).startsWith("20\n");
  }

  @Test
  void stepsOnAHostAreRaised() throws IOException {
    assertThat(check("--host me@db", "rm x")).startsWith("10\n").contains("irreversible, confirm");
    assertThat(check("", "ssh db", "rm x", "exit", "rm y"))
        .contains("step 2: irreversible, confirm", "step 4: destructive, run");
  }

  @Test
  void whatCannotBeReadHidesNothingAndAsks() throws IOException {
    assertThat(check("", "fi\nrm -rf /")).startsWith("20\n");
    assertThat(check("", "echo a\u0015ls")).startsWith("10\n").contains("a^Uls", "control");
    assertThat(check("--profile work", "kubectl delete ns <name>"))
        .contains("destructive, confirm", "in the place of <name>");
  }

  @Test
  void jsonNamesFileAndLine() throws IOException {
    Files.writeString(file(), "# Go\n```sh\nls\nif true; then\n rm x\nfi\n```\n```sql\nx\n```\n");
    JsonNode json = new ObjectMapper().readTree(run("--check --json a.md").substring(2));
    assertThat(json.path("tier").asText()).isEqualTo("destructive");
    assertThat(json.path("verdict").asText()).isEqualTo("run");
    assertThat(json.at("/steps/0/title").asText()).isEqualTo("Go");
    assertThat(json.at("/steps/0/findings/0/file").asText()).isEqualTo("a.md");
    assertThat(json.at("/steps/0/findings/0/line").asInt()).isEqualTo(5);
    assertThat(json.at("/leftOut/0/line").asInt()).isEqualTo(8);
  }

  @Test
  void aFileThatIsNoRunbookIsRefusedByItsCause() throws IOException {
    assertThat(run("--check none.md")).startsWith("2\n").contains("none.md: no such file");
    Files.writeString(file(), "# Title\n```\nls\n```\n");
    assertThat(run("--check a.md")).startsWith("2\n").contains("no steps", "no label at line 2");
    Files.writeString(file(), "```sh\nls\n```\n", UTF_16);
    assertThat(run("--check a.md")).startsWith("2\n").contains("binary", "UTF-8");
    Files.writeString(file(), "x".repeat(2 << 20));
    assertThat(run("--check a.md")).startsWith("2\n").contains("limit of 1 MB");
    assertThat(run("--check .")).startsWith("2\n").contains("folder");
    assertThat(run("--check")).startsWith("2\n").contains("no file");
    assertThat(run("--host db a.md")).startsWith("2\n").contains("need --check");
  }
}
