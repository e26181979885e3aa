package dev.gatemux.agents.runbook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading runbooks. Nothing here is run. */
class RunbookTest {
  private static Runbook read(String text) {
    return Runbook.parse(text, "a.md");
  }

  private static Step step(String label, String... lines) {
    return read("```" + label + "\n" + String.join("\n", lines) + "\n```\n").steps().getFirst();
  }

  private static List<String> commands(String label, String... lines) {
    return step(label, lines).commands().stream().map(Step.Part::text).toList();
  }

  @Test
  void namesASpaceThatKeepsAHereDocumentOpen() {
    assertThat(step("sh", "cat <<EOF", "a", "EOF ", "ls").obstacle().orElseThrow())
        .contains("spaces");
    assertThat(step("sh", "cat <<EOF", "a ").obstacle().orElseThrow()).doesNotContain("spaces");
  }

  @Test
  void longCommandsTakeTimeInProportion() {
    String arguments = " a".repeat(30) + " \\\n";
    String block = "```sh\necho" + arguments.repeat(Step.MAX_LINES - 2) + "last\nls\n```\n";
    ThreadMXBean work = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = work.getCurrentThreadAllocatedBytes();

    List<Step.Part> commands = read(block).steps().getFirst().commands();

    // Memory stands in for time, which a busy machine would blur.
    assertThat(work.getCurrentThreadAllocatedBytes() - before).isLessThan(2000L * block.length());
    assertThat(commands).extracting(Step.Part::line).containsExactly(2, Step.MAX_LINES + 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sh",
        "BASH",
        "Shell",
        " zsh",
        "console",
        "shell-session",
        "bash title=\"x\"",
        "{.bash}",
        "{bash}",
        "{ .sh .numberLines }",
        "{#id .sh}",
        "sh:a.sh",
        "bash,ignore",
        "bash{1,3}",
        "{code-block} bash",
        "language-sh"
      })
  void labelsOfShellBlocks(String label) {
    assertThat(commands(label, "ls -l")).containsExactly("ls -l");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "~~~sh\nls\n~~~",
        "````sh\nls\n````",
        "\uFEFF```sh\r\nls\r\n```\r\n",
        "```sh\rls\r```\r",
        "1. a\n   - b\n\n     ```sh\n     ls\n     ```",
        "> ```sh\n> ls\n> ```",
        "- ```sh\n  ls\n  ```",
        "<details>\n<summary>More</summary>\n\n```sh\nls\n```\n\n</details>",
        "```\n$ ls\nfile\n```"
      })
  void placesOfShellBlocks(String file) {
    assertThat(read(file).steps()).extracting(step -> step.textFrom(0)).containsExactly("ls");
  }

  @Test
  void frontMatterIsNoTextAndKeepsTheLineNumbers() {
    Runbook runbook = read("---\r\ntitle: x\r\n---\r\n# Real\r\n```sh\r\nls\r\n```\r\n");
    assertThat(runbook.blocks())
        .containsExactly(new Block.Heading(1, "Real"), new Block.StepHere(0));
    assertThat(runbook.steps().getFirst().commands().getFirst().line()).isEqualTo(6);
    assertThat(read("---\nNote: x\n\n```sh\nls\n```\n\n---\n").steps()).hasSize(1);
  }

  @Test
  void commandsStayWholeAndLoseTheirComments() {
    assertThat(
            commands(
                "sh",
                "# it's a comment",
                "echo a \\",
                "  b # why",
                "echo '#' a#b &&",
                "  true",
                "",
                "cat <<EOF",
                "$ text",
                "",
                "# text",
                "EOF",
                "for x in 1; do",
                "  time ls",
                "done",
                "time sleep 1 &"))
        .containsExactly(
            "echo a \\\n  b",
            "echo '#' a#b &&\n  true",
            "cat <<EOF\n$ text\n\n# text\nEOF",
            "for x in 1; do\n  time ls\ndone",
            "time sleep 1 &");
  }

  @Test
  void promptsMarkCommandsAndTheRestIsOutput() {
    Step step =
        step(
            "bash",
            "$ ls",
            "rm notes",
            "me@box:~/x$ cat <<E",
            "> hi",
            "> E",
            "hi",
            "[root@box ~]# id",
            "(venv) $ echo a \\",
            "    b",
            "% pwd",
            "$");
    assertThat(step.commands())
        .extracting(Step.Part::line, Step.Part::text)
        .containsExactly(
            tuple(2, "ls"),
            tuple(4, "cat <<E\nhi\nE"),
            tuple(8, "id"),
            tuple(9, "echo a \\\n    b"),
            tuple(11, "pwd"));
    assertThat(step.notes())
        .containsExactly("2 lines have no prompt, so they are taken for output");
  }

  @Test
  void aHashIsAPromptOnlyWhereATranscriptIsRoots() {
    assertThat(commands("console", "# id", "uid=0")).containsExactly("id");
    assertThat(commands("console", "$ sudo -i", "# id")).containsExactly("sudo -i", "id");
    assertThat(commands("console", "# install it", "$ make")).containsExactly("make");
    assertThat(commands("sh", "# install it", "make")).containsExactly("make");
  }

  @Test
  void aScriptThatWouldCloseTheShellGetsASubshellUnlessLaterStepsNeedIt() {
    assertThat(commands("bash", "set -euo pipefail", "make"))
        .containsExactly("(\nset -euo pipefail\nmake\n)");
    assertThat(commands("sh", "make || exit 1")).containsExactly("(\nmake || exit 1\n)");
    assertThat(commands("sh", "exit")).containsExactly("exit");
    Step moving = step("sh", "cd app || exit 1");
    assertThat(moving.textFrom(0)).isEqualTo("cd app || exit 1");
    assertThat(moving.notes()).singleElement().asString().contains("can close");
  }

  @Test
  void placeholdersAreToldFromRedirectsAndMarkup() {
    assertThat(
            step("sh", "cp <source file> <to>", "curl -H \"Key: <API_KEY>\" <url>/x")
                .placeholders())
        .containsExactly("<source file>", "<to>", "<API_KEY>", "<url>");
    assertThat(
            step(
                    "sh",
                    "sort <in >out # <LATER>",
                    "diff <(a) <(b) 2>&1",
                    "echo '<br>' \"Me <me@example.com>\"",
                    "cat <<EOF>out",
                    "<my-tag>x</my-tag>",
                    "EOF")
                .placeholders())
        .isEmpty();
    assertThat(step("sh", "ls").edit("echo '<A_B>' <c>").placeholders()).containsExactly("<c>");
  }

  @Test
  void whatTheScreenCannotShowIsAnObstacleOrANote() {
    assertThat(step("sh", "echo a\u0015touch b").obstacle()).get().asString().contains("control");
    assertThat(step("sh", "echo \u001b[201~").obstacle()).isPresent();
    assertThat(step("sh", "if true; then").obstacle()).get().asString().contains("incomplete");
    assertThat(step("sh", "ls \\  ", "  -l").obstacle()).get().asString().contains("backslash");
    assertThat(step("sh", "echo\t<a>").obstacle()).isEmpty();
    assertThat(step("sh", "echo \u202eabc").notes())
        .singleElement()
        .asString()
        .contains("invisible");
    assertThat(commands("sh", "echo '<!--'; touch a; echo '-->'"))
        .containsExactly("echo '<!--'; touch a; echo '-->'");
  }

  @Test
  void everyOtherPieceOfCodeIsNamed() {
    Runbook runbook =
        read(
            """
            ```python
            x
            ```
            ```
            make
            ```

                make

            <!--
            ```sh
            make
            ```
            -->
            <pre>make</pre>

            ```sh
            # nothing
            ```
            ```sh
            ls
            """);
    assertThat(runbook.leftOut())
        .extracting(Block.LeftOut::line, Block.LeftOut::what)
        .containsExactly(
            tuple(1, "a block marked python"),
            tuple(4, "a block with no label"),
            tuple(8, "an indented block"),
            tuple(10, "code in an HTML comment"),
            tuple(15, "code in HTML"),
            tuple(17, "a block with no commands"));
    assertThat(runbook.steps().getFirst().notes()).containsExactly("its fence is never closed");
  }

  @Test
  void limitsAreRefusedByName() {
    assertThatThrownBy(() -> read("```sh\nls\n```\n".repeat(Runbook.MAX_STEPS + 1)))
        .hasMessageContaining("limit of 500");
    assertThatThrownBy(() -> step("sh", "ls\n".repeat(Step.MAX_LINES + 1)))
        .hasMessageStartingWith("a.md:1: the block is past");
    assertThatThrownBy(() -> read("> ".repeat(5000) + "x")).hasMessageContaining("nest deeper");
    assertThat(read("*a ".repeat(30_000) + "b* ".repeat(30_000) + "\n```sh\nls\n```").steps())
        .hasSize(1);
  }

  @Test
  void anyTextIsReadOrRefused() {
    String[] pieces = {
      "```sh\n", "```\n", "\n", "\n", "$ ", "> ", "- ", "1. ", "# ", "<a>", "'", "\\", "<<E", "E",
      "set -e", "echo $?", "<!--", "-->", "    ", "---\n", "ls", "*", "[a](b)", ";", "time", "\r"
    };
    Random random = new Random(8);
    int withSteps = 0;
    for (int round = 0; round < 4000; round++) {
      StringBuilder text = new StringBuilder();
      random.ints(30, 0, pieces.length).forEach(piece -> text.append(pieces[piece]));
      try {
        for (Step step : read(text.toString()).steps()) {
          assertThat(step.commands())
              .as("%s", text)
              .isNotEmpty()
              .noneMatch(c -> c.text().isBlank());
          withSteps++;
        }
      } catch (Runbook.Unfit refusal) {
        assertThat(refusal).hasMessageContaining("no steps");
      }
    }
    assertThat(withSteps).isGreaterThan(200);
  }
}
