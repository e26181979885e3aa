package dev.gatemux.dist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.dist.manual.Topic;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.tui.verbs.Reference;
import dev.gatemux.tui.verbs.syntax.ScriptReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Help and suggestions. Examples are parsed, and never run. */
class ManualTest {
  private final Manual manual = new Manual();
  private final Reference reference = new Reference();
  private final ByteArrayOutputStream said = new ByteArrayOutputStream();

  @TempDir Path home;

  private Console console() {
    Map<String, String> environment = Map.of("HOME", home.toString());
    return new Console(
        environment,
        () -> Folders.of(environment).withSystem(home.resolve("etc"), 0),
        home,
        InputStream.nullInputStream(),
        said,
        said);
  }

  private String run(int expected, String line) {
    said.reset();
    String[] args = line.split(" ");
    assertThat(Cli.handles(args)).as(line).isTrue();
    assertThat(Cli.run(args, console())).as("%s: %s", line, said).isEqualTo(expected);
    return said.toString(UTF_8);
  }

  /** The arguments of each example of a topic, up to any redirection or pipe. */
  private static List<List<String>> examples(Topic topic) {
    return topic.examples().stream()
        .filter(line -> line.startsWith("gatemux "))
        .map(line -> line.substring("gatemux ".length()).replaceFirst(" [<>|] .*", ""))
        .map(line -> ScriptReader.lines(line, _ -> "/home/user").getFirst().checked().getFirst())
        .toList();
  }

  @Test
  void everyCommandAndSubcommandHasHelpWithAnExampleThatParses() {
    for (Topic command : manual.commands()) {
      assertThat(Help.TEXT).containsPattern("(?m)^  " + command.name() + "\\b");
      assertHelp(command.name(), command);
      command.parts().forEach(part -> assertHelp(command.name() + " " + part.name(), part));
    }
  }

  private void assertHelp(String name, Topic topic) {
    assertThat(run(0, name + " --help")).isEqualTo(topic.help());
    assertThat(run(0, "help " + name)).isEqualTo(topic.help());
    assertThat(topic.summary()).as(name).isNotEmpty();
    assertThat(examples(topic))
        .as(name)
        .anyMatch(words -> String.join(" ", words).startsWith(name))
        .allSatisfy(this::parse);
  }

  private void parse(List<String> words) {
    if (Cli.handles(words.toArray(String[]::new))) {
      new CommandLine(Cli.command(words.getFirst(), console()))
          .parseArgs(words.subList(1, words.size()).toArray(String[]::new));
    } else {
      assertThat(reference.fault(words)).as("%s", words).isEmpty();
    }
  }

  @Test
  void everyVerbHasHelpWithAnExampleThatParses() {
    assertThat(manual.verbs()).hasSizeGreaterThan(80);
    for (Topic verb : manual.verbs()) {
      for (String name : verb.names()) {
        assertThat(manual.helpAskedBy(List.of(name, "--help"))).contains(verb.help());
      }
      assertThat(examples(verb))
          .as("lines of verb-examples.txt for %s", verb.name())
          .isNotEmpty()
          .allSatisfy(this::parse);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "new -d --help",
        "agent stop --help",
        "workspace open --help",
        "rename-window a --help"
      })
  void helpMayFollowOtherWords(String line) {
    assertThat(manual.helpAskedBy(List.of(line.split(" ")))).get().asString().startsWith("Usage:");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "send-keys -t a ls --help",
        "send-keys -- --help",
        "agent claude --help",
        "agent --permission-mode auto claude --help",
        "new-window ls --help",
        "new-window -n --help",
        "run-shell x ; send-keys ls --help"
      })
  void helpThatIsMeantForAPaneIsLeftAlone(String line) {
    assertThat(manual.helpAskedBy(List.of(line.split(" ")))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          chekc -- ls           | Did you mean check?
          atach                 | Did you mean attach?
          ATTACH                | Did you mean attach?
          new_session           | Did you mean new-session?
          spilt-window -h       | Did you mean split-window?
          sessions              | Did you mean list-sessions?
          version               | Did you mean --version?
          ls ; kill-sever       | Did you mean kill-server?
          workspace opne a      | Did you mean open?
          set -g muose on       | Did you mean mouse?
          split-window -Q       | See gatemux split-window --help
          new-session --detach  | Usage: gatemux new-session
          check -- ls           | Put check first
          frobnicate            | See gatemux --help
          """)
  void aSlipGetsAdvice(String line, String advice) {
    assertThat(manual.advice(List.of(line.split(" ")))).get().asString().contains(advice);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ls",
        "set -g mouse maybe",
        "agent --plan claude",
        "send-keys a\\; Enter",
        "set -g @muose on",
        "workspace open a"
      })
  void aWellSpelledVerbGetsNone(String line) {
    assertThat(manual.advice(List.of(line.split(" ")))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          audit verfy                 | verify
          approvals claer             | clear
          host lsit                   | list
          pack improt a               | import
          check --porfile work -- ls  | --profile
          check --porfile=work -- ls  | --profile
          audit --jsno                | --json
          undo prune --older-then 3   | --older-than
          help atach                  | attach
          """)
  void aMistypedSubcommandOrOptionGetsASuggestion(String line, String meant) {
    assertThat(run(2, line)).contains("Did you mean " + meant + "?");
  }
}
