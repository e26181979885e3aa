package dev.gatemux.gate.agent;

import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.paths.Secrets;
import dev.gatemux.gate.place.LocalFiles;
import dev.gatemux.gate.policy.Policy;
import java.nio.file.Path;
import java.util.List;

/** Says which files an agent may read. Make one for each search; it may keep what it has seen. */
public final class Privacy {
  /** How private a file's content is. */
  public enum Level {
    OPEN,
    /** Reading it is a sensitive read. */
    SECRET,
    /** No approval lets an agent read it. */
    PROTECTED
  }

  private final Policy policy;

  public Privacy(Policy policy) {
    this.policy = policy;
  }

  /** Judges a file of this machine by its name, what it links to and what it was once called. */
  public Level of(Path file) {
    String path = file.toAbsolutePath().toString();
    List<String> names = List.of(path, LocalFiles.SHARED.real(path));
    if (policy.packs().stream()
        .flatMap(pack -> pack.protectedTypes().stream())
        .anyMatch(type -> names.stream().map(PathText::name).anyMatch(type::matches))) {
      return Level.PROTECTED;
    }
    return names.stream().anyMatch(Secrets::isSecret) ? Level.SECRET : Level.OPEN;
  }
}
