package dev.gatemux.dist.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.pty4j.PtyProcess;
import com.pty4j.PtyProcessBuilder;
import dev.gatemux.dist.cli.Manual;
import dev.gatemux.dist.manual.Topic;
import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The man page through man, and the completions through Tab in each real shell. */
class ShellFilesTest {
  /** Stands for the program: it lists sessions by server, and otherwise records its arguments. */
  private static final String RECORDER =
      """
      #!/bin/sh
      case $* in
        'ls -F '*) printf '%s\\n' work 'two words' ;;
        '-L other ls -F '*) echo elsewhere ;;
        *) (IFS=,; echo "$*") >>~/entered ;;
      esac
      """;

  @TempDir static Path share;

  @BeforeAll
  static void generate() throws IOException {
    new ShellFiles().writeTo(share);
  }

  @Test
  void theManPageRendersCleanlyAndHasEveryExample() throws Exception {
    String page = share.resolve("man/man1/gatemux.1").toString();
    var man = new ProcessBuilder(Programs.require("man").toString(), "--warnings=w", "-l", page);
    man.environment().put("MANWIDTH", "200");
    Path warnings = share.resolve("warnings");
    Process process = man.redirectError(warnings.toFile()).start();
    String text = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).isZero();
    assertThat(warnings).isEmptyFile();
    Manual manual = new Manual();
    for (Topic topic :
        Stream.concat(manual.commands().stream(), manual.verbs().stream()).toList()) {
      assertThat(text).contains(topic.examples());
      topic.parts().forEach(part -> assertThat(text).contains(part.examples()));
    }
    assertThat(text).contains("Split left and right").doesNotContainPattern("@[A-Z]+@");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish"})
  void tabCompletesCommandsFlagsAndValues(String shell, @TempDir Path home) throws IOException {
    Map<String, String> cases = new LinkedHashMap<>();
    cases.put("doct", "doctor");
    cases.put("split-w", "split-window");
    cases.put("--vers", "--version");
    cases.put("help unin", "help,uninstall");
    cases.put("host add-t", "host,add-template");
    cases.put("host add x --fl", "host,add,x,--floor");
    cases.put("check --json --profile lock", "check,--json,--profile,locked-down");
    cases.put("mcp --permission-mode acc", "mcp,--permission-mode,acceptEdits");
    cases.put("dry-run tog", "dry-run,toggle");
    cases.put("set -g mous", "set,-g,mouse");
    cases.put("audit verify trans", "audit,verify,transcript one");
    cases.put("attach -t wo", "attach,-t,work");
    cases.put("kill-session -t tw", "kill-session,-t,two words");
    cases.put("-L other attach -t el", "-L,other,attach,-t,elsewhere");
    // bash takes even a quoted semicolon for the start of another command.
    if (!shell.equals("bash")) {
      cases.put("new -d \\; kill-ser", "new,-d,;,kill-server");
    }
    cases.put("agent --permission-mode dont", "agent,--permission-mode,dontAsk");
    cases.put("check --profile=lock", "check,--profile=locked-down");
    cases.put("new -s wo", "new,-s,wo");

    Files.createFile(home.resolve("transcript one"));
    Path entered = Files.createFile(home.resolve("entered"));
    PtyProcess process = start(shell, home);
    try {
      int prompts = 0;
      for (String typed : cases.keySet()) {
        awaitSize(home.resolve("prompts"), ++prompts);
        process.getOutputStream().write(("gatemux " + typed + "\t\n").getBytes(UTF_8));
        process.getOutputStream().flush();
      }
      awaitSize(home.resolve("prompts"), ++prompts);
      assertThat(Files.readAllLines(entered)).containsExactlyElementsOf(cases.values());
    } finally {
      process.destroyForcibly();
    }
  }

  private static void awaitSize(Path file, int size) {
    await()
        .atMost(Duration.ofSeconds(25))
        .pollInterval(Duration.ofMillis(10))
        .until(() -> file.toFile().length() >= size);
  }

  /** With the completion loaded as the manual says, and a mark in a file at each prompt. */
  private static PtyProcess start(String shell, Path home) throws IOException {
    Path bin = Files.createDirectories(home.resolve("bin"));
    Files.writeString(bin.resolve("gatemux"), RECORDER).toFile().setExecutable(true);
    Files.writeString(
        home.resolve(".bashrc"),
        "source $SHARE/bash-completion/completions/gatemux; PROMPT_COMMAND='echo >>~/prompts'");
    Files.writeString(
        home.resolve(".zshrc"),
        "fpath+=($SHARE/zsh/site-functions); autoload compinit; compinit -u\n"
            + "precmd() { echo >>~/prompts }");
    Files.createDirectories(home.resolve(".local/share/fish/generated_completions"));
    Files.writeString(
        Files.createDirectories(home.resolve(".config/fish")).resolve("config.fish"),
        "function mark --on-event fish_prompt; echo >>~/prompts; end");
    Map<String, String> environment =
        Map.of(
            "HOME",
            home.toString(),
            "PATH",
            bin + ":/usr/bin:/bin",
            "SHARE",
            share.toString(),
            "XDG_DATA_DIRS",
            share.toString(),
            "TERM",
            "xterm",
            "LANG",
            "C.UTF-8");
    PtyProcess process =
        new PtyProcessBuilder(new String[] {Programs.require(shell).toString()})
            .setEnvironment(environment)
            .setDirectory(home.toString())
            .start();
    Thread.ofPlatform().daemon().start(() -> discardOutput(process));
    return process;
  }

  private static void discardOutput(Process process) {
    try {
      process.getInputStream().transferTo(OutputStream.nullOutputStream());
    } catch (IOException closed) {
      // The terminal closes with the shell.
    }
  }
}
