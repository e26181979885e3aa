package dev.gatemux.dist.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gatemux.dist.cli.Manual;
import dev.gatemux.dist.manual.Topic;
import dev.gatemux.tui.verbs.Reference;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Writes the man page and the completions, each a template filled from the {@link Manual}. */
final class ShellFiles {
  private final Manual manual = new Manual();

  void writeTo(Path share) throws IOException {
    List<Topic> commands = manual.commands();
    List<Topic> verbs = manual.verbs();
    write(
        share.resolve("man/man1/gatemux.1"),
        template("gatemux.1")
            .replace("@COMMANDS@\n", Roff.topics(commands))
            .replace("@VERBS@\n", Roff.topics(verbs))
            .replace("@KEYS@\n", Roff.keys(new Reference().shortcuts())));
    var table = new CompletionTable(Stream.concat(commands.stream(), verbs.stream()).toList());
    write(
        share.resolve("bash-completion/completions/gatemux"),
        template("completion.bash").replace("@TABLE@\n", table.asCaseArms()));
    write(
        share.resolve("zsh/site-functions/_gatemux"),
        template("completion.zsh").replace("@TABLE@\n", table.asCaseArms()));
    write(
        share.resolve("fish/vendor_completions.d/gatemux.fish"),
        template("completion.fish").replace("@TABLE@\n", table.asFishCases()));
  }

  private static String template(String name) throws IOException {
    try (InputStream in = ShellFiles.class.getResourceAsStream(name)) {
      return new String(requireNonNull(in, name).readAllBytes(), UTF_8);
    }
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
