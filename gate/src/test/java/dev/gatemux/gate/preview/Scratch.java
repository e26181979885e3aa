package dev.gatemux.gate.preview;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A test's own folder and home, with a shell to set it up and a preview of lines typed there. */
record Scratch(Path folder, Map<String, String> environment) {
  static Scratch in(Path temporary) throws Exception {
    Path home = Files.createDirectories(temporary.resolve("home"));
    Files.writeString(
        home.resolve(".gitconfig"),
        "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n");
    return new Scratch(
        Files.createDirectories(temporary.resolve("work")),
        Map.of("HOME", home.toString(), "PATH", System.getenv("PATH"), "GIT_CONFIG_NOSYSTEM", "1"));
  }

  String sh(String script) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(Programs.require("bash").toString(), "-ec", script)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process shell = builder.start();
    shell.getOutputStream().close();
    String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
    assertThat(shell.waitFor()).as(output).isZero();
    return output;
  }

  Assessment assess(String line) {
    Surroundings here = Surroundings.local(folder.toString(), Variables.exactly(environment));
    return new Classifier().assess(line, Language.BASH, here);
  }

  Radius preview(String line) throws Exception {
    CompletableFuture<Radius> done = new CompletableFuture<>();
    Preview.start(
        assess(line),
        folder.toString(),
        environment,
        radius -> {
          if (radius.done()) {
            done.complete(radius);
          }
        });
    return done.get(1, TimeUnit.MINUTES);
  }

  /** The files that a preview lists, folders left out. */
  List<String> files(String line) throws Exception {
    return preview(line).items().stream()
        .map(Radius.Item::name)
        .filter(name -> !name.endsWith("/"))
        .toList();
  }

  /** The files that are gone after really running the line here. */
  List<String> lostBy(String line) throws Exception {
    String list = "find . -name .git -prune -o ! -type d -printf '%P\\n'";
    List<String> before = sh(list).lines().toList();
    sh(line + " || true");
    List<String> after = sh(list).lines().toList();
    return before.stream().filter(name -> !after.contains(name)).toList();
  }
}
