package dev.gatemux.dist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.shell.ShellParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code gatemux rules} and {@code check --file}. The scripts are read, and never run. */
class RulesAndScriptsTest {
  @TempDir Path home;

  /** The exit code on a line of its own, then all that was printed. */
  private String run(String... args) {
    Map<String, String> environment = Map.of("HOME", home.toString());
    Folders folders = Folders.of(environment).withSystem(home.resolve("etc"), 0);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int code =
        Cli.run(
            args,
            new Console(environment, () -> folders, home, InputStream.nullInputStream(), out, out));
    return code + "\n" + out.toString(UTF_8);
  }

  private String check(String script) throws IOException {
    Files.writeString(home.resolve("a.sh"), script);
    return run("check", "--profile", "work", "--file", "a.sh");
  }

  @Test
  void rulesListsAndExplains() {
    assertThat(run("rules")).startsWith("0\n").containsPattern("paths.delete-root +irreversible");
    assertThat(run("rules", "paths.disk")).contains("Never allowed (disks)", "Matches: dd ");
    assertThat(run("rules", "rsync")).contains("transfers.mirror:").doesNotContain("git.");
    assertThat(run("rules", "--json", "paths.disk"))
        .contains("{\"rule\":\"paths.disk\",\"tier\":\"irreversible\"");
    assertThat(run("rules", "no-such-thing")).startsWith("2\n").contains("no-such-thing");
  }

  @Test
  void findingsComeByFileAndLine() throws IOException {
    Files.writeString(home.resolve("lib.sh"), "\ngit reset --hard\n");
    assertThat(check("#!/bin/sh\nmkdir x\n. ./lib.sh\nrm -r data\n"))
        .startsWith("10\n")
        .contains("\n./lib.sh:2: destructive: ", "\na.sh:4: destructive: ")
        .doesNotContain("a.sh:2");
  }

  @Test
  void theExitCodeIsTheVerdict() throws IOException {
    assertThat(check("mkdir x\nrm -rf build\n")).startsWith("0\n");
    assertThat(check("")).startsWith("0\n");
    assertThat(check("ls\nrm -rf /usr\n")).startsWith("20\n").contains("a.sh:2: irreversible");
    assertThat(check("ls\nfi\n")).startsWith("10\n").contains("a.sh:2 could not be read");
  }

  @Test
  void whatIsNoScriptIsRefusedByName() throws IOException {
    assertThat(check("#!/usr/bin/env python3\n")).startsWith("2\n").contains("not a shell script");
    assertThat(check("x".repeat(ShellParser.MAX_LENGTH + 1))).startsWith("2\n").contains("limit");
    assertThat(run("check", "--file", "missing.sh")).startsWith("2\n").contains("missing.sh");
    assertThat(run("check", "--file", ".")).startsWith("2\n").contains("folder");
  }
}
