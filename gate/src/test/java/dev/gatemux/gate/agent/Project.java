package dev.gatemux.gate.agent;

import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.passage.Recorder;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Standing;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A scratch home with a project in it. An agent's steps are judged there, and never run. */
final class Project {
  final Path home;
  final Path folder;
  final Folders folders;
  final Map<String, String> environment;

  Project(Path scratch, String config) throws IOException {
    home = Files.createDirectories(scratch.toRealPath().resolve("home"));
    folder = Files.createDirectories(home.resolve("shop"));
    environment =
        Map.of(
            "HOME",
            home.toString(),
            "GATEMUX_TMPDIR",
            home.resolve("run").toString(),
            "GIT_CONFIG_NOSYSTEM",
            "1",
            "PATH",
            home + "/bin:/usr/bin:/bin");
    folders = Folders.of(environment).withSystem(home.resolve("etc"), 0);
    Files.createDirectories(folders.packs());
    Files.writeString(folders.configFile(), config);
  }

  /** Makes files whose names are parted by spaces. */
  Project with(String names) throws IOException {
    for (String name : names.split(" ", -1)) {
      Files.createDirectories(folder.resolve(name).normalize().getParent());
      Files.writeString(folder.resolve(name), "the text of " + name + "\n");
    }
    return this;
  }

  Project link(String name, String target) throws IOException {
    Files.createSymbolicLink(folder.resolve(name), Path.of(target));
    return this;
  }

  void git(String words) throws IOException, InterruptedException {
    List<String> argv = new ArrayList<>(List.of(Programs.require("git").toString()));
    argv.addAll(List.of(("-c user.name=t -c user.email=t@t " + words).split(" ", -1)));
    ProcessBuilder git = new ProcessBuilder(argv).directory(folder.toFile());
    git.environment().clear();
    git.environment().putAll(environment);
    git.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD);
    if (git.start().waitFor() != 0) {
      throw new IOException("git " + words + " failed");
    }
  }

  Settings settings() {
    return Settings.load(folders, _ -> true);
  }

  /** A new gate each time, as in a later session. */
  Gate gate() {
    return new Gate(settings(), HostNames.LITERAL, Recorder.NONE);
  }

  Surroundings place() {
    return Surroundings.local(folder.toString(), Variables.atLeast(environment));
  }

  Standing standing(Mode mode) {
    return Standing.of("test-agent", mode, folder.toString());
  }

  /** A shell line, or a tool's call written as {@code @KIND path second}. */
  Request request(String step, Standing standing) {
    if (!step.startsWith("@")) {
      return Request.of(step, Language.BASH, Author.AGENT, place()).withStanding(standing);
    }
    String[] words = step.substring(1).split(" ", -1);
    ToolUse.Kind kind = ToolUse.Kind.valueOf(words[0]);
    ToolUse use =
        new ToolUse(words[0] + "_tool", kind, words[1], words.length > 2 ? words[2] : null);
    return Request.of(use, standing, place());
  }

  /** The step's class, or {@code protected} or {@code barred} for one that no mode lets through. */
  String kindOf(String step) {
    return kindOf(gate().decide(request(step, standing(Mode.BYPASS_PERMISSIONS))));
  }

  static String kindOf(Decision decision) {
    for (var step : decision.steps()) {
      if (step.verdict() == Verdict.BLOCK) {
        switch (step.check()) {
          case PROTECTED_TYPES -> {
            return "protected";
          }
          case MODE -> {
            return "barred";
          }
          default -> {}
        }
      }
    }
    return decision.call().toolClass().word();
  }
}
