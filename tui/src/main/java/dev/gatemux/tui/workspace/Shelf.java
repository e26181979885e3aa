package dev.gatemux.tui.workspace;

import dev.gatemux.gate.config.ConfigException;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Workspace;
import dev.gatemux.gate.config.WorkspaceReader;
import dev.gatemux.gate.config.WorkspaceWriter;
import dev.gatemux.gate.place.OwnFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The saved sessions of one socket, a workspace file each. A file's name starts with its server's
 * start, so whatever another server left is the offer, and no save of this one can touch it.
 */
final class Shelf {
  private static final int MOST_OFFERED = 64;

  private final Path folder;
  private final Path home;
  private final String own;

  Shelf(Folders folders, Path socket, String server) {
    String id = HexFormat.of().toHexDigits(socket.toString().hashCode());
    folder = folders.state().resolve("sessions").resolve(socket.getFileName() + "-" + id);
    home = folders.home();
    own = server + "-";
  }

  Path folder() {
    return folder;
  }

  void put(int session, Workspace workspace) throws IOException {
    OwnFiles.folder(folder);
    WorkspaceWriter.save(workspace, home, file(session), true);
  }

  boolean has(int session) {
    return Files.exists(file(session));
  }

  void remove(int session) throws IOException {
    Files.deleteIfExists(file(session));
  }

  /** What earlier servers left, the newest first. The oldest beyond a limit are forgotten. */
  List<Restore.Offer> leftBehind(Consumer<String> unreadable) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    List<Path> files;
    try (Stream<Path> all = Files.list(folder)) {
      files = all.filter(this::isOffer).sorted(Comparator.reverseOrder()).toList();
    }
    var reader = new WorkspaceReader(home, Opening::checkLayout, true);
    List<Restore.Offer> offers = new ArrayList<>();
    for (Path file : files) {
      try {
        if (offers.size() < MOST_OFFERED) {
          offers.add(new Restore.Offer(file, reader.read(file, home)));
        } else {
          Files.delete(file);
        }
      } catch (ConfigException e) {
        Path aside = file.resolveSibling(file.getFileName() + ".unreadable");
        Files.move(file, aside, StandardCopyOption.REPLACE_EXISTING);
        unreadable.accept("A saved session cannot be restored: " + e.getMessage());
      }
    }
    return offers;
  }

  private boolean isOffer(Path file) {
    String name = file.getFileName().toString();
    return name.endsWith(".toml") && !name.startsWith(own);
  }

  private Path file(int session) {
    return folder.resolve(own + session + ".toml");
  }
}
