package dev.gatemux.gate.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Git's plumbing for objects and refs, with hooks off. Text has a character for each byte. */
final class Git {
  private final Path gitFolder;
  private final Map<String, String> environment;
  private boolean unpacked;

  Git(Path gitFolder, Map<String, String> environment) {
    this.gitFolder = gitFolder;
    this.environment = environment;
  }

  boolean exists() {
    return Files.isDirectory(gitFolder);
  }

  String run(String input, String... command) throws IOException {
    return finish(builder(command).start(), input, command[0]);
  }

  void pack(String revisions, Path file) throws IOException {
    Store.openPrivate(file).close();
    ProcessBuilder builder = builder("pack-objects", "--revs", "--stdout", "-q");
    finish(builder.redirectOutput(file.toFile()).start(), revisions, "pack-objects");
  }

  void unpackOnce(Path file) throws IOException {
    if (!exists()) {
      throw new IOException("there is no repository at " + gitFolder);
    }
    if (!unpacked) {
      ProcessBuilder builder = builder("unpack-objects", "-q").redirectInput(file.toFile());
      finish(builder.start(), "", "unpack-objects");
      unpacked = true;
    }
  }

  private ProcessBuilder builder(String... command) {
    List<String> argv = new ArrayList<>(List.of("git", "--git-dir=" + gitFolder));
    argv.addAll(List.of("-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor="));
    argv.addAll(List.of(command));
    ProcessBuilder builder =
        new ProcessBuilder(argv).directory(gitFolder.toFile()).redirectError(Redirect.DISCARD);
    Map<String, String> given = builder.environment();
    given.clear();
    given.putAll(environment);
    given.keySet().removeIf(name -> name.startsWith("GIT_") && !name.startsWith("GIT_CONFIG"));
    given.put("GIT_NO_LAZY_FETCH", "1");
    return builder;
  }

  /** Each of these commands reads all its input before it prints. */
  private static String finish(Process git, String input, String verb) throws IOException {
    try (InputStream out = git.getInputStream()) {
      try (OutputStream in = git.getOutputStream()) {
        in.write(input.getBytes(ISO_8859_1));
      }
      String printed = new String(out.readAllBytes(), ISO_8859_1);
      if (git.waitFor() != 0) {
        throw new IOException("git " + verb + " failed with exit code " + git.exitValue());
      }
      return printed;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("cancelled");
    } finally {
      git.destroyForcibly();
    }
  }
}
