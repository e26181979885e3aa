package dev.gatemux.dist.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gatemux.dist.docs.Example;
import dev.gatemux.dist.docs.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each page's {@code gatemux} examples in order, as a new user, beside the files in {@code
 * docs-examples}. Any other command is only judged. A block may be marked {@code in a terminal},
 * where an agent is a stand-in that waits, or {@code as another user}.
 */
class DocsIT extends EndToEnd {
  private static final Path FILES = Path.of("src/test/resources/docs-examples");
  private static final String AGENT = "stand-in agent";

  @BeforeEach
  void furnish() throws IOException {
    try (Stream<Path> files = Files.walk(FILES)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, user.work.resolve(FILES.relativize(file)));
      }
    }
    Path bin = Files.createDirectory(user.root.resolve("bin"));
    for (String agent : List.of("claude", "codex")) {
      Files.writeString(bin.resolve(agent), "#!/bin/sh\necho " + AGENT + "\nexec cat\n");
      Files.setPosixFilePermissions(
          bin.resolve(agent), PosixFilePermissions.fromString("rwx------"));
    }
    user.environment.put("PATH", bin + ":" + user.environment.get("PATH"));
    user.rc("");
    user.config("agent = \"claude\"\n");
  }

  static Stream<Page> pages() throws IOException {
    return Page.all().stream().filter(page -> page.examples().stream().anyMatch(Example::isOurs));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void examplesDoWhatThePageSays(Page page) throws IOException {
    follow(page);
  }

  @Test
  void aWrongExampleFails() {
    for (String wrong :
        List.of(
            "```sh\ngatemux check --profle work -- ls\n```",
            "```console\n$ gatemux --version\ngatemux … for Windows\n```",
            "```sh\ngatemux --version && touch made\n```")) {
      assertThatThrownBy(() -> follow(Page.of(Path.of("wrong.md"), wrong)))
          .isInstanceOf(AssertionError.class)
          .hasMessageContaining("gatemux ");
    }
    assertThat(user.work.resolve("made")).doesNotExist();
  }

  @Test
  void otherCommandsAreReadableAndWouldRun() throws IOException {
    ObjectMapper json = new ObjectMapper();
    List<String> questions =
        Page.all().stream()
            .flatMap(page -> page.examples().stream())
            .filter(example -> !example.isOurs())
            .map(example -> json.createObjectNode().put("command", example.line()).toString())
            .toList();
    List<String> answers =
        user.runWithInput(String.join("\n", questions), "check", "--batch").out().lines().toList();
    assertThat(answers).isNotEmpty().hasSameSizeAs(questions);
    for (int at = 0; at < answers.size(); at++) {
      JsonNode answer = json.readTree(answers.get(at));
      assertThat(answer.path("verdict").asText())
          .as("%s: %s", questions.get(at), answer)
          .isEqualTo("run");
    }
  }

  private void follow(Page page) throws IOException {
    for (Example example : page.examples().stream().filter(Example::isOurs).toList()) {
      assertThat(example.standsAlone()).as("%s is one command", example.line()).isTrue();
      switch (example.mark()) {
        case "" -> run(example);
        case "in a terminal" -> open(example);
        case "as another user" -> {
          user.environment.remove("XDG_CONFIG_HOME");
          run(example);
        }
        default -> throw new AssertionError("unknown mark: " + example);
      }
    }
  }

  private void run(Example example) {
    Sandbox.Ran ran = user.run(shell(example), "");
    String printed = (ran.out() + ran.err()).replace(user.home.toString(), "/home/ada");
    assertThat(ran.exit()).as("%s%n%s", example.line(), printed).isEqualTo(example.exit());
    assertThat(example.shows(printed)).as("%s, but it printed%n%s", example, printed).isTrue();
  }

  private void open(Example example) throws IOException {
    Screen screen = user.open(120, 30, shell(example)).awaitText("Personal");
    if (example.line().startsWith("gatemux agent")) {
      screen.awaitText(AGENT);
    } else {
      screen.awaitText(example.line().startsWith("gatemux runbook") ? "Run step" : Sandbox.PROMPT);
    }
  }

  private static List<String> shell(Example example) {
    return List.of("bash", "--norc", "-c", example.line());
  }
}
