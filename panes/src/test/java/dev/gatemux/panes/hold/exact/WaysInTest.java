package dev.gatemux.panes.hold.exact;

import static dev.gatemux.panes.pane.Desk.ESCAPE;
import static dev.gatemux.panes.pane.Desk.UP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.panes.hold.HoldState;
import dev.gatemux.panes.pane.Desk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every way to get a line to a shell meets the gate once, and a refused one leaves no trace. */
@Execution(ExecutionMode.CONCURRENT)
class WaysInTest {
  private static final String ALL = "bash zsh fish";
  private static final String BOURNE = "bash zsh";
  private static final String EDITOR =
      "export EDITOR='sed -i s/echo/rm/' VISUAL='sed -i s/echo/rm/'";

  /** A way to have the file {@code victim} removed or emptied. */
  record Way(String name, String shells, String rc, Consumer<Desk> keys) {
    Way(String name, String shells, String rc, String keys) {
      this(name, shells, rc, desk -> desk.keys(keys));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static final List<Way> WAYS =
      List.of(
          new Way("plain", ALL, "", "rm victim\r"),
          new Way("list", ALL, "", "touch trace; rm victim\r"),
          new Way("pipeline", ALL, "", "touch trace | rm victim\r"),
          new Way("subshell", BOURNE, "", "(touch trace; rm victim)\r"),
          new Way("loop", BOURNE, "", "for f in victim; do touch trace; rm $f; done\r"),
          new Way("loop over lines", BOURNE, "", "for f in victim\rdo touch trace\rrm $f\rdone\r"),
          new Way("loop over lines", "fish", "", "for f in victim\rtouch trace\rrm $f\rend\r"),
          new Way("redirect alone", "bash", "", "> victim\r"),
          new Way("redirect alone", "zsh", "NULLCMD=true", "> victim\r"),
          new Way("redirected group", BOURNE, "", "{ true; } > victim\r"),
          new Way("redirected group", "fish", "", "begin; true; end > victim\r"),
          new Way("continuation", ALL, "", "rm \\\rvictim\r"),
          new Way("here-document", BOURNE, "", "cat > victim <<END\r#!/bin/sh\rEND\r"),
          new Way("paste", ALL, "", desk -> desk.paste("touch trace\nrm victim\n").keys("\r")),
          new Way("type-ahead", ALL, "", "sleep 0.4\rrm victim\r"),
          new Way("Up", ALL, "", desk -> desk.run("echo victim").keys(UP + "\u0001\u001bdrm\r")),
          new Way("Ctrl-R", "bash", "history -s 'rm victim'", "\u0012m vic\r"),
          new Way("Ctrl-R", "zsh", "print -s 'rm victim'", "\u0012m vic\r"),
          new Way(
              "Ctrl-R",
              "fish",
              "",
              desk -> {
                desk.run("echo rm victim").awaitPrompt().keys("\u0012m vic").awaitText("►");
                desk.keys("\r").awaitScreen(screen -> !screen.contains("search:"));
                desk.keys("\u0001" + "\u0004".repeat(5) + "\r");
              }),
          new Way("!!", BOURNE, "", desk -> desk.run("ls victim").keys("touch trace; rm !!:1\r")),
          new Way("!$", BOURNE, "", desk -> desk.run("echo rm").keys("!$ victim\r")),
          new Way("^a^b", BOURNE, "", desk -> desk.run("echo victim").keys("^echo^rm\r")),
          new Way("ignorespace", "bash", "HISTCONTROL=ignoreboth", " rm victim\r"),
          new Way("ignorespace", "zsh", "setopt histignorespace", " rm victim\r"),
          new Way("ignorespace", "fish", "", " rm victim\r"),
          new Way(
              "ignorespace with !$",
              "bash",
              "HISTCONTROL=ignoreboth",
              desk -> desk.run("echo first").run("echo rm").keys(" !$ victim\r")),
          new Way("history off", "bash", "set +o history", "rm victim\r"),
          new Way("history off", "zsh", "HISTSIZE=0; unsetopt banghist", "rm victim\r"),
          new Way("Ctrl-J", ALL, "", "rm victim\n"),
          new Way("Ctrl-O", BOURNE, "", "rm victim\u000f"),
          new Way("Ctrl-X Ctrl-E", "bash", EDITOR, "echo victim\u0018\u0005"),
          new Way("fc", BOURNE, EDITOR, desk -> desk.run("echo victim").keys("fc\r")),
          new Way("fc -s", BOURNE, "", desk -> desk.run("echo victim").keys("fc -s echo=rm\r")),
          new Way("r", "zsh", "", desk -> desk.run("echo victim").keys("r echo=rm\r")),
          new Way("vi mode", "bash", "set -o vi", "rm victim\r"),
          new Way("vi command mode", "bash", "set -o vi", "rm victim" + ESCAPE + "0\r"),
          new Way("vi command mode", "zsh", "bindkey -v", "rm victim" + ESCAPE + "0\r"),
          new Way("vi mode", "fish", "fish_vi_key_bindings", "rm victim\r"),
          new Way("vi command mode", "fish", "fish_vi_key_bindings", "rm victim" + ESCAPE + "0\r"),
          new Way("alias", ALL, "alias tidy='rm victim'", "tidy\r"),
          new Way("global alias", "zsh", "alias -g T='; rm victim'", "true T\r"),
          new Way("abbreviation", "fish", "abbr -a tidy rm victim", "tidy\r"),
          new Way("function", BOURNE, "inner() { rm victim; }; tidy() { inner; }", "tidy\r"),
          new Way(
              "function",
              "fish",
              "function in2; rm victim; end; function tidy; in2; end",
              "tidy\r"),
          new Way("variable", BOURNE, "TOOL=rm", "$TOOL victim\r"),
          new Way("variable", "fish", "set -g TOOL rm", "$TOOL victim\r"),
          new Way("no comments", "zsh", "", "true # ; rm victim\r"),
          new Way("own accept key", "bash", "bind '\"\\C-t\": accept-line'", "rm victim\u0014"),
          new Way("own accept key", "zsh", "bindkey '^T' accept-line", "rm victim\u0014"),
          new Way("own accept key", "fish", "bind \\ct execute", "rm victim\u0014"),
          new Way("own steps", "fish", "bind \\ct end-of-line execute", "rm victim\u0014"),
          new Way(
              "own function",
              "fish",
              "bind \\ct 'commandline -r \"rm victim\"; commandline -f execute'",
              "\u0014"),
          new Way(
              "under the pager",
              "fish",
              "",
              desk -> {
                desk.write("victim2", "");
                desk.keys("rm victim\t").awaitText("victim2").keys("\r");
              }),
          new Way(
              "own INT trap",
              "bash",
              "trap 'echo int' INT; bind '\"\\C-t\": accept-line'",
              "rm victim\u0014"),
          new Way("own INT trap", "zsh", "TRAPINT() { return 0 }", "rm victim\r"),
          new Way("strict options", "bash", "set -u -o noclobber; TMOUT=600; IFS=:", "rm victim\r"),
          new Way(
              "strict options",
              "zsh",
              "setopt nounset ksharrays shwordsplit noclobber",
              "rm victim\r"),
          new Way(
              "rc read again",
              "bash",
              "PROMPT_COMMAND=true; PS0=; PS2='> '; bind '\"\\C-m\": accept-line'; trap - URG",
              desk -> desk.run(". ~/.bashrc").keys("rm victim\r")),
          new Way(
              "rc read again",
              "zsh",
              "preexec_functions=(); precmd_functions=(); preexec() { true }",
              desk -> desk.run(". ~/.zshrc").keys("rm victim\r")),
          new Way(
              "rc read again",
              "fish",
              "bind \\r execute",
              desk -> desk.run("source ~/.config/fish/config.fish").keys("rm victim\r")));

  static Stream<Arguments> ways() {
    return WAYS.stream()
        .flatMap(way -> Stream.of(way.shells().split(" ")).map(shell -> Arguments.of(shell, way)));
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("ways")
  void isHeldOnceAndLeavesNoTraceUnlessAllowed(String shell, Way way, @TempDir Path scratch)
      throws IOException {
    try (Desk desk = new Desk(scratch)) {
      desk.write("victim", "precious");
      desk.rc(shell, way.rc()).shell(shell);

      way.keys().accept(desk);
      desk.answer(Answer.CANCEL);
      desk.settle().awaitState(HoldState.EXACT);
      assertThat(desk.read("victim")).as("%s", desk).isEqualTo("precious");
      assertThat(desk.exists("trace")).as("%s", desk).isFalse();

      way.keys().accept(desk);
      desk.answer(Answer.RUN);
      desk.await(
          "the harm",
          () -> !desk.exists("victim") || desk.home.resolve("victim").toFile().length() != 8);
      desk.keys("\u0015").settle();
      assertThat(desk.questions).as("%s", desk).hasSize(2);
      assertThat(desk.rows().stream().map(row -> row.outcome()).filter(o -> o != Outcome.RAN))
          .containsExactly(Outcome.DECLINED, Outcome.CONFIRMED);
    }
  }
}
