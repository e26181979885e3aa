package dev.gatemux.agents.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.place.OwnFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * What a person has rejected for good, in a file for each project under the state folder. A line
 * holds one step's key. Files are only ever added to or removed, so servers can share them.
 */
public final class Rejections {
  private static final String HEADER = "gatemux rejections 1";

  private final Path folder;

  public Rejections(Path state) {
    folder = state.resolve("rejections");
  }

  /** A file that cannot be understood is an error: it never means that nothing was rejected. */
  public Set<String> of(Path project) throws IOException {
    if (!Files.exists(folder)) {
      return Set.of();
    }
    Path file = file(project);
    List<String> lines;
    try {
      lines = Files.readAllLines(file, ISO_8859_1);
    } catch (NoSuchFileException none) {
      return Set.of();
    } catch (IOException e) {
      throw new IOException(file + ": " + Reasons.of(e), e);
    }
    if (!lines.isEmpty() && !HEADER.startsWith(lines.getFirst())) {
      throw new IOException(
          file
              + " is damaged or from a newer gatemux; `gatemux approvals clear` in "
              + project
              + " removes it");
    }
    var keys = new HashSet<>(lines);
    // A full disk may have cut the header short.
    keys.removeIf(HEADER::startsWith);
    return keys;
  }

  void add(Path project, String key) throws IOException {
    OwnFiles.folder(folder);
    Path file = file(project);
    // The break comes first, so that a line cut short by a full disk does not spoil the next.
    String text = (file.toFile().length() == 0 ? HEADER : "") + "\n" + key;
    Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  void clear(Path project) throws IOException {
    Files.deleteIfExists(file(project));
  }

  private Path file(Path project) throws IOException {
    String real = project.toFile().getCanonicalPath();
    return folder.resolve(UUID.nameUUIDFromBytes(real.getBytes(UTF_8)).toString());
  }
}
