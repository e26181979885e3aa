package dev.gatemux.gate.backup;

import dev.gatemux.gate.preview.Amounts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a finished backup without opening its content.
 *
 * @param command the line that it was made for
 * @param holds what is in it, in a few words
 * @param byRestore whether it holds what a restore replaced
 * @param elsewhere null if gatemux itself made the copy
 */
public record Backup(
    String id,
    Instant time,
    String command,
    String folder,
    String holds,
    boolean byRestore,
    @Nullable Elsewhere elsewhere) {

  private static final String FORMAT = "1";

  /**
   * A backup that a script made, in a shell here or on another host.
   *
   * @param host null for this machine
   * @param reach the command that runs a line on that host from here; empty if none is known
   * @param restore the line that restores it there
   */
  public record Elsewhere(@Nullable String host, String reach, String restore) {}

  /** The other host that has the content, if one does. */
  public @Nullable String host() {
    return elsewhere == null ? null : elsewhere.host();
  }

  /** A line for a list. It holds the user's text. */
  public String summary() {
    String when =
        DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm").format(time.atZone(ZoneId.systemDefault()));
    return id
        + "  "
        + when
        + "  "
        + command.strip()
        + "  ("
        + (host() == null ? "" : "on " + host() + ": ")
        + holds
        + ")";
  }

  static String holds(long files, long bytes) {
    return Amounts.count(files, "file") + ", " + Amounts.size(bytes);
  }

  void write(Path place) throws IOException {
    Properties about = new Properties();
    about.setProperty("time", time.toString());
    about.setProperty("command", command);
    about.setProperty("folder", folder);
    about.setProperty("holds", holds);
    about.setProperty("by-restore", Boolean.toString(byRestore));
    if (elsewhere != null) {
      about.setProperty("reach", elsewhere.reach());
      about.setProperty("restore", elsewhere.restore());
      if (elsewhere.host() != null) {
        about.setProperty("host", elsewhere.host());
      }
    }
    Store.describe(place, FORMAT, "A gatemux backup", about);
  }

  static Backup read(Path place) throws IOException {
    return Store.description(
        place, FORMAT, about -> of(String.valueOf(place.getFileName()), about));
  }

  private static Backup of(String id, Properties about) {
    String restore = about.getProperty("restore");
    return new Backup(
        id,
        Instant.parse(about.getProperty("time", "")),
        about.getProperty("command", ""),
        about.getProperty("folder", ""),
        about.getProperty("holds", ""),
        Boolean.parseBoolean(about.getProperty("by-restore")),
        restore == null
            ? null
            : new Elsewhere(about.getProperty("host"), about.getProperty("reach", ""), restore));
  }
}
