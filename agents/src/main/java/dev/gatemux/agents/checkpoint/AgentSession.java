package dev.gatemux.agents.checkpoint;

import dev.gatemux.gate.backup.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    about.setProperty("agent", agent);
    about.setProperty("project", Store.spell(project));
    about.setProperty("started", started.toString());
    Store.describe(place, FORMAT, "A gatemux agent session", about);
  }

  static AgentSession read(Path place) throws IOException {
    Instant changed = Files.getLastModifiedTime(place.resolve(Journal.FILE)).toInstant();
    return Store.description(
        place,
        FORMAT,
        about ->
            new AgentSession(
                String.valueOf(place.getFileName()),
                about.getProperty("agent", ""),
                Store.spelled(about.getProperty("project", "")),
                Instant.parse(about.getProperty("started", "")),
                changed));
  }
}
