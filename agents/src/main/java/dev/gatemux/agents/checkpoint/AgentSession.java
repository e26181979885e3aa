package dev.gatemux.agents.checkpoint;

import dev.gatemux.gate.backup.Store;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/**
 * An agent's session that has checkpoints. The agent chose its own name.
 *
 * @param changed when its last checkpoint was taken or undone
 */
public record AgentSession(
    String id, String agent, Path project, Instant started, Instant changed) {
  private static final String FILE = "about";
  private static final String FORMAT = "1";

  /** Whether someone in this folder is working on the session's project. */
  public boolean concerns(Path folder) {
    return folder.startsWith(project);
  }

  /** The first of these, in the order of {@link Checkpoints#list}, that concerns the folder. */
  public static Optional<AgentSession> lastIn(Path folder, List<AgentSession> sessions) {
    return sessions.stream().filter(session -> session.concerns(folder)).findFirst();
  }

  /** When it started, in local time. */
  public String when() {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm")
        .format(started.atZone(ZoneId.systemDefault()));
  }

  /** A path as people in the project name it. */
  public String name(Path path) {
    boolean inside = path.startsWith(project) && !path.equals(project);
    return (inside ? project.relativize(path) : path).toString();
  }

  static void write(Path place, String agent, Path project, Instant started) throws IOException {
    Properties about = new Properties();
    about.setProperty("format", FORMAT);
    about.setProperty("agent", agent);
    about.setProperty("project", Store.spell(project));
    about.setProperty("started", started.toString());
    try (OutputStream out = Store.createPrivate(place.resolve(FILE))) {
      about.store(out, "A gatemux agent session");
    }
  }

  static AgentSession read(Path place) throws IOException {
    Properties about = new Properties();
    try (InputStream in = Files.newInputStream(place.resolve(FILE))) {
      about.load(in);
      String format = about.getProperty("format", "unknown");
      if (!format.equals(FORMAT)) {
        throw new IOException("its format is " + format + ", and this gatemux reads " + FORMAT);
      }
      return new AgentSession(
          String.valueOf(place.getFileName()),
          about.getProperty("agent", ""),
          Store.spelled(about.getProperty("project", "")),
          Instant.parse(about.getProperty("started", "")),
          Files.getLastModifiedTime(place.resolve(Journal.FILE)).toInstant());
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new IOException("its description is damaged", e);
    }
  }
}
