package dev.gatemux.gate.analysis;

import dev.gatemux.gate.place.FileView;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Language;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Made-up surroundings whose files exist only in memory. */
final class Places {
  static final String HOME = "/home/maria";
  static final String FOLDER = HOME + "/work";

  /** Where the catalogue's examples are judged. */
  static final Surroundings EXAMPLES =
      with(
          Map.of(
              "existing.txt", "text\n",
              "tidy.sh", "#!/bin/sh\nrm -rf build\n",
              "project/.env", "TOKEN=1\n",
              "project/app.py", ""));

  private Places() {}

  static Surroundings with(Map<String, String> files) {
    return Surroundings.local(FOLDER, Variables.exactly(Map.of("HOME", HOME)))
        .withFiles(new Memory(files));
  }

  static Assessment assess(String line) {
    return assess(line, EXAMPLES);
  }

  static Assessment assess(String line, Surroundings surroundings) {
    return new Classifier().assess(line, Language.BASH, surroundings);
  }

  static List<String> rules(Assessment assessment) {
    return assessment.findings().stream().map(Finding::rule).toList();
  }

  /** Files by their paths below {@link #FOLDER}. */
  private record Memory(Map<String, String> files) implements FileView {
    @Override
    public Kind kind(String path) {
      if (text(path, 0).isPresent()) {
        return Kind.FILE;
      }
      return path.equals(FOLDER) || !below(path, 1, 1).isEmpty() ? Kind.FOLDER : Kind.MISSING;
    }

    @Override
    public Optional<String> text(String path, int maxBytes) {
      return Optional.ofNullable(files.get(path.replace(FOLDER + "/", "")));
    }

    @Override
    public List<String> below(String folder, int depth, int maxEntries) {
      return files.keySet().stream()
          .map(name -> FOLDER + "/" + name)
          .filter(path -> path.startsWith(folder + "/"))
          .map(path -> path.substring(folder.length() + 1))
          .sorted()
          .toList();
    }
  }
}
