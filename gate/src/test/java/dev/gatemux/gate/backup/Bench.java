package dev.gatemux.gate.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.risk.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** A scratch home with a folder to work in. Its lines use relative names, and stay inside it. */
final class Bench {
  final Path work;
  final Path state;
  final Backups backups;
  final Map<String, String> environment = new HashMap<>();

  record Ran(int exit, String out) {}

  Bench(Path scratch) throws IOException {
    work = Files.createDirectories(scratch.resolve("work"));
    state = scratch.resolve("home/.local/state/gatemux");
    backups = new Backups(state);
    environment.put("HOME", Files.createDirectories(scratch.resolve("home")).toString());
    environment.put("PATH", System.getenv("PATH"));
    environment.put("GIT_CONFIG_NOSYSTEM", "1");
    environment.put("GIT_CEILING_DIRECTORIES", scratch.toString());
    Files.writeString(
        scratch.resolve("home/.gitconfig"),
        "[user]\nname=test\nemail=test@example.invalid\n[init]\ndefaultBranch=main\n");
  }

  Optional<Plan> plan(String line) {
    return plan(line, Surroundings.local(work.toString(), Variables.exactly(environment)));
  }

  Optional<Plan> plan(String line, Surroundings where) {
    return Plan.of(
        Request.of(line, Language.BASH, Author.TYPED, where),
        new Classifier().assess(line, Language.BASH, where));
  }

  Backup save(String line, Backups into) throws IOException {
    Plan.Copy copy = (Plan.Copy) plan(line).orElseThrow();
    return new Saving(into, environment, _ -> {}).save(copy.source(), line, work.toString());
  }

  /** Backs up and runs a line, as a hooked pane does. */
  Backup saveAndRun(String line) throws IOException {
    Backup backup = save(line, backups);
    sh(line);
    Instant end = Instant.now();
    backups.lineEnded(backup.id(), end);
    Path clock = work.resolveSibling("clock");
    Awaitility.await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(2))
        .until(
            () ->
                Files.getLastModifiedTime(Files.writeString(clock, "x")).toInstant().isAfter(end));
    return backup;
  }

  Restoring.Result restore(Backup backup, boolean replaceNewer) throws IOException {
    try (Restoring restoring = new Restoring(backups, backup, environment)) {
      Restoring.Result result = restoring.restore(replaceNewer);
      assertThat(result.troubles()).isEmpty();
      return result;
    }
  }

  List<String> newer(Backup backup) throws IOException {
    try (Restoring restoring = new Restoring(backups, backup, environment)) {
      return restoring.items().stream()
          .filter(item -> item.state() == Restoring.State.NEWER)
          .map(item -> item.name().replace(work + "/", ""))
          .toList();
    }
  }

  String sh(String line) throws IOException {
    Ran ran = run("bash", line, "");
    assertThat(ran.exit()).as("%s: %s", line, ran.out()).isZero();
    return ran.out();
  }

  Ran run(String shell, String line, String input) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(shell, "-c", line).directory(work.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Path answers = Files.writeString(work.resolveSibling("answers"), input);
    Process process = builder.redirectErrorStream(true).redirectInput(answers.toFile()).start();
    String out = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
    return new Ran(process.onExit().join().exitValue(), out);
  }

  /** Everything below the working folder but git's own files, read without the code under test. */
  Map<Path, List<Object>> snapshot(boolean times) throws IOException {
    Map<Path, List<Object>> all = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(work)) {
      for (Path path : paths.skip(1).filter(p -> !p.startsWith(work.resolve(".git"))).toList()) {
        Object content =
            Files.isSymbolicLink(path)
                ? Files.readSymbolicLink(path)
                : Files.isRegularFile(path) ? Files.readString(path, ISO_8859_1) : "";
        String names = "unix:mode,uid,gid" + (times ? ",nlink,lastModifiedTime" : "");
        all.put(path, List.of(content, Files.readAttributes(path, names, NOFOLLOW_LINKS)));
      }
    }
    return all;
  }
}
