package dev.gatemux.dist.cli;

import dev.gatemux.dist.install.Prefix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code gatemux install}, and {@code uninstall} beside it. */
@Command(
    name = "gatemux install",
    description = {
      "Installs or upgrades this copy of gatemux, with its man page and completions.",
      "The copy goes to lib/gatemux under the prefix, and needs no Java."
    },
    footer = {"", "Examples:", "  gatemux install", "  gatemux install --prefix /usr/local"})
class InstallCommand extends CommandGroup {
  @Option(
      names = "--prefix",
      paramLabel = "FOLDER",
      description = "by default where this copy is installed, or else ~/.local")
  private @Nullable String folder;

  InstallCommand(Console console) {
    super(console);
  }

  @Override
  public Integer call() throws IOException {
    Prefix prefix = prefix();
    boolean upgrade = prefix.hasProgram();
    prefix.install(ownFolder());
    console.line("Installed gatemux " + Cli.version() + " as " + prefix.launcher());
    if (upgrade) {
      console.line("A running server stays the old version until you end it: gatemux kill-server");
    }
    String bin = prefix.root().resolve("bin").toString();
    if (!List.of(console.environment().getOrDefault("PATH", "").split(":")).contains(bin)) {
      console.line("Add " + bin + " to your PATH.");
    }
    console.line("To check your set-up: gatemux doctor");
    return 0;
  }

  final Prefix prefix() throws IOException {
    Path own = ownFolder();
    Path root;
    if (folder == null) {
      root =
          own.endsWith("lib/gatemux")
              ? own.resolve("../..")
              : console.folders().home().resolve(".local");
    } else if (folder.startsWith("~/")) {
      // No shell expands the tilde of --prefix=~/tools.
      root = console.folders().home().resolve(folder.substring(2));
    } else {
      root = console.folder().resolve(folder);
    }
    Prefix prefix = new Prefix(root.normalize());
    if (prefix.root().equals(Path.of("/usr"))
        && Files.exists(Path.of("/var/lib/dpkg/info/gatemux.list"))
        && prefix.hasProgram()) {
      throw new IOException("the copy in /usr belongs to dpkg; upgrade or remove it with apt");
    }
    return prefix;
  }

  private static Path ownFolder() throws IOException {
    return Cli.launcher().toRealPath().resolve("../..").normalize();
  }

  @Command(
      name = "gatemux uninstall",
      description = "Removes what install made. Your settings, log and backups stay.",
      footer = {"", "Example:", "  gatemux uninstall --prefix /usr/local"})
  static final class Uninstall extends InstallCommand {
    Uninstall(Console console) {
      super(console);
    }

    @Override
    public Integer call() throws IOException {
      Prefix prefix = prefix();
      if (!prefix.hasProgram()) {
        console.complain("nothing is installed in " + prefix.root() + "; name it with --prefix");
        return Cli.NOT_FOUND;
      }
      prefix.uninstall();
      console.line("Removed gatemux from " + prefix.root() + ". Your settings and log are kept.");
      return 0;
    }
  }
}
