package dev.gatemux.tui.verbs;

import static dev.gatemux.tui.verbs.Stage.await;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourceFileTest {
  @TempDir Path scratch;
  private Stage stage;
  private String typical;

  @BeforeEach
  void start() throws IOException {
    stage = new Stage(scratch, Profile.WORK);
    try (InputStream file = SourceFileTest.class.getResourceAsStream("typical.conf")) {
      typical = new String(file.readAllBytes(), UTF_8);
    }
  }

  @AfterEach
  void stop() {
    stage.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void appliesATypicalFileAndReportsTheRestByLine(String lineEnd) {
    Result result = source("\uFEFF" + typical.replace("\n", lineEnd));

    assertThat(result.exit()).isEqualTo(1);
    assertThat(problems(result))
        .containsExactly(
            "11: unsupported option: status-style",
            "12: unsupported option: terminal-overrides",
            "36: unsupported key: MouseDragEnd1Pane",
            "37: unsupported command: set-hook");
    assertThat(stage.ok("new -dP")).isEqualTo("0:");
    assertThat(stage.format("#I.#P #{prefix} #{mouse} #{history_limit} #{mode-keys} #{@branch}"))
        .isEqualTo("1.1 C-a 0 50000 vi second");
    assertThat(stage.ok("lsk -T prefix - ';' lsk -T prefix T").lines())
        .containsExactly(
            "bind-key -T prefix - split-window -v -c \"#{pane_current_path}\"",
            "bind-key -T prefix T new-window -n top \\; split-window -h");
  }

  @Test
  void aSpaceAfterABackslashDoesNotRunWhatWasMeantForAKey() {
    Result result = source("bind x \\ \n  set -g @ran yes \\\t\n  more\nset -g @next yes\n");

    assertThat(problems(result)).singleElement().asString().startsWith("1: a space follows");
    stage.ok("new -d");
    assertThat(stage.format("#{@ran}/#{@next}")).isEqualTo("/yes");
  }

  @Test
  void itsKeysWork() {
    source(typical);
    stage.ok("new -d");
    Person person = stage.attach();

    assertThat(stage.press(person, "C-b")).isFalse();
    stage.press(person, "C-a", "%", "C-a", "|", "C-a", "H", "H");
    assertThat(stage.ok("lsp -F '#{pane_width}'").lines()).containsExactly("30", "49");

    stage.press(person, "C-a", "T", "M-Right");
    assertThat(stage.ok("lsw -F '#I#F#{window_panes}'").lines()).containsExactly("1*2", "2-2");
  }

  @Test
  void theNavigatorMovesBetweenPanesAndLeavesVimItsKeys() {
    Programs.require("vim");
    Programs.require("ps");
    source(typical);
    stage.write("vimrc", "nnoremap <C-h> :echo 'vim' 'moved'<CR>\necho 'vim' 'ready'\n");
    stage.ok("new -d 'exec vim -Nnu vimrc -i NONE' ';' splitw -h");
    Person person = stage.attach();
    int rows = stage.logged().size();

    stage.press(person, "C-h");
    await(() -> stage.format("#P #{?#{C:vim ready},ready,}").equals("1 ready"));
    stage.press(person, "C-h");

    await(() -> !stage.format("#{C:vim moved}").equals("0"));
    assertThat(stage.format("#P")).isEqualTo("1");
    assertThat(person.questions).isEmpty();
    assertThat(stage.logged()).hasSize(rows);
  }

  @Test
  void whatListKeysPrintsReadsBackTheSame() {
    source(typical);
    String listed = stage.ok("list-keys");
    stage.ok("unbind -a ';' unbind -an ';' unbind -aT copy-mode ';' unbind -aT copy-mode-vi");

    assertThat(problems(source(listed))).isEmpty();
    assertThat(stage.ok("list-keys")).isEqualTo(listed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          set -g @a 'open       | 1: syntax error: a ' is never closed
          }                     | 1: syntax error: a } closes nothing
          stet -g mouse on      | 1: unknown command: stet
          set -g muose on       | 1: invalid option: muose
          set -g mouse maybe    | 1: bad value: maybe
          bind -Q x next-window | 1: command bind-key: unknown flag -Q
          %endif                | 1: %endif has no %if
          %if 1                 | 1: %if has no %endif
          source conf           | 1: conf: a file cannot source itself
          """)
  void namesABadLineAndGoesOn(String line, String problem) {
    Result result = source(line + "\nset -g @reached yes\n");

    assertThat(problems(result)).containsExactly(problem);
    assertThat(stage.format("#{@reached}")).isEqualTo("yes");
  }

  @Test
  void whatWasMeantForAKeyNeverRunsBecauseOfASlip() {
    assertThat(problems(source("bind x {\n  set -g @ran yes\n")))
        .containsExactly("1: syntax error: a { is never closed; nothing after it was read");
    assertThat(problems(source("bind x display 'open \\\n  set -g @ran yes\n")))
        .containsExactly("1: syntax error: a ' is never closed");
    assertThat(stage.format("#{@ran}")).isEmpty();
  }

  @Test
  void aBlockIsNotHiddenByALaterMistake() {
    stage.ok("profile locked-down");

    assertThat(source("run 'rm scratch-file'\nfrobnicate\n").exit()).isEqualTo(20);
  }

  @Test
  void readsStandardInputAndOnlyChecksWithN() {
    Stage.finish(stage.start(List.of("source", "-"), "set -g @a piped"));
    Stage.finish(stage.start(List.of("source", "-n", "-"), "set -g @a checked"));

    assertThat(stage.format("#{@a}")).isEqualTo("piped");
  }

  @Test
  void refusesWhatIsNotATextFile() throws IOException {
    Files.writeString(stage.home.resolve("wide"), "set -g mouse off", UTF_16);

    assertThat(stage.run("source wide").errors()).endsWith("wide: not UTF-8 text\n");
    assertThat(stage.run("source gone").errors()).isEqualTo("gone: No such file or directory\n");
    assertThat(stage.run("source .").errors()).endsWith("Is a directory\n");
    assertThat(stage.run("source /dev/fd/0").errors()).contains("cannot open your descriptors");
  }

  @Test
  void aLongFileDoesNotOverflowTheStack() {
    assertThat(source("set -ga @count x\n".repeat(10_000)).exit()).isZero();
    assertThat(stage.format("#{n:@count}")).isEqualTo("10000");
  }

  private Result source(String text) {
    stage.write("conf", text);
    return stage.run("source-file conf");
  }

  private List<String> problems(Result result) {
    return result
        .errors()
        .replace(stage.home + "/", "")
        .lines()
        .map(it -> it.substring(5))
        .toList();
  }
}
