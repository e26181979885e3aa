package dev.gatemux.agents.checkpoint;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.paths.Secrets;
import dev.gatemux.gate.preview.Amounts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a person should notice about a change of files. No note holds an agent's text. */
public final class Notes {
  private static final int MANY_LINES = 20;
  private static final int MANY_FILES = 10;

  private static final Choice DEPENDENCIES =
      Choice.of(
          "package.json package-lock.json npm-shrinkwrap.json pnpm-lock.yaml bun.lockb *.lock"
              + " pom.xml build.gradle build.gradle.kts libs.versions.toml build.sbt cargo.toml"
              + " go.mod go.sum requirements*.txt requirements*.in constraints*.txt pyproject.toml"
              + " pipfile setup.py environment.yml gemfile *.gemspec composer.json mix.exs"
              + " pubspec.yaml podfile package.swift *.csproj packages.config vcpkg.json"
              + " conanfile.* deno.json .gitmodules");
  private static final Choice CONFIG =
      Choice.of(
          "*.toml *.yaml *.yml *.ini *.cfg *.conf *.config *.config.* config.* *.properties *.tf"
              + " *.tfvars *.service .*rc .*rc.* .*profile .*ignore .editorconfig .gitconfig"
              + " .gitattributes .mcp.json tsconfig*.json *settings*.json dockerfile* containerfile"
              + " makefile jenkinsfile cmakelists.txt");
  private static final Choice CONFIG_FOLDERS =
      Choice.of("/etc/* */.git/* */.github/* */.husky/* */.vscode/* */.config/*");

  private Notes() {}

  /** For a write or an edit. */
  public static List<String> ofWrite(Path file, Diff diff) {
    List<String> notes = new ArrayList<>(kind(file));
    if (diff.removed() >= MANY_LINES && diff.removed() > 2 * diff.added()) {
      notes.add("Deletes " + Amounts.count(diff.removed(), "line"));
    } else if (diff.added() == 0 && diff.text().startsWith("@@ -1," + diff.removed() + " +0,0 ")) {
      notes.add("Empties the file");
    }
    return notes;
  }

  /** Looks at the disk. */
  public static List<String> ofDelete(Path path) {
    Extent extent = Extent.of(path);
    List<String> notes = new ArrayList<>();
    notes.add(
        Files.isDirectory(path, NOFOLLOW_LINKS)
            ? "Deletes a folder with " + extent.words()
            : "Deletes a file of " + Amounts.size(extent.bytes()));
    if (!extent.fits()) {
      notes.add("Too large for a checkpoint: this cannot be undone");
    }
    notes.addAll(kind(path));
    return notes;
  }

  /** Looks at the disk. */
  public static List<String> ofMove(Path from, Path to) {
    Extent extent = Extent.of(from);
    List<String> notes = new ArrayList<>();
    if (extent.files() >= MANY_FILES || !extent.fits()) {
      notes.add("Large rename: moves " + extent.words());
    }
    if (Files.exists(to, NOFOLLOW_LINKS)) {
      notes.add("Replaces what is at the destination");
    }
    Stream.concat(kind(from).stream(), kind(to).stream()).distinct().forEach(notes::add);
    return notes;
  }

  /** What the name alone says of a file. */
  static List<String> kind(Path file) {
    String path = file.toString().toLowerCase(Locale.ROOT);
    String name = PathText.name(path);
    if (Secrets.isSecret(path)) {
      return List.of("Secret file");
    }
    if (DEPENDENCIES.matches(name)) {
      return List.of("Dependency file");
    }
    boolean config = CONFIG.matches(name) || CONFIG_FOLDERS.matches(path);
    return config ? List.of("Config file") : List.of();
  }
}
