package dev.gatemux.gate.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.gatemux.gate.place.OwnFiles;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The names that private files had before an agent renamed or linked them, kept across sessions.
 *
 * <p>A file is known by its inode and time of birth, which outlast every rename, link and edit, and
 * which no later file shares. A move to another file system or a checkout makes a new inode, so a
 * file is also known by its size and the place that it was sent to. A mark keeps the old name and
 * no verdict, so it follows the rules of the day.
 */
final class Marks {
  static final String FILE = "renamed-files";
  private static final String HEADING = "gatemux renamed files, format 1";

  /** A way to know a file again, and what it was called. */
  record Mark(String identity, String name) {}

  private final Map<String, List<String>> names = new HashMap<>();

  /** Reads the marks in a state folder. */
  static Marks in(Path state) throws IOException {
    Marks marks = new Marks();
    Path file = state.resolve(FILE);
    if (Files.exists(file)) {
      for (String line : Files.readAllLines(file)) {
        String[] fields = line.split("\t", -1);
        if (fields.length == 2) {
          marks
              .names
              .computeIfAbsent(decode(fields[0]), _ -> new ArrayList<>())
              .add(decode(fields[1]));
        } else if (line.startsWith("gatemux ") && !HEADING.startsWith(line)) {
          throw new IOException(file + " is of a newer format");
        }
      }
    }
    return marks;
  }

  /** Each batch starts a line, so one that a full disk cut short does not spoil the next. */
  static void add(Path state, Collection<Mark> marks) throws IOException {
    OwnFiles.folder(state);
    Path file = state.resolve(FILE);
    StringBuilder lines = new StringBuilder(file.toFile().length() > 0 ? "" : HEADING);
    for (Mark mark : marks) {
      lines.append('\n').append(URLEncoder.encode(mark.identity(), UTF_8));
      lines.append('\t').append(URLEncoder.encode(mark.name(), UTF_8));
    }
    Files.writeString(file, lines, CREATE, APPEND);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
  }

  private static String decode(String field) {
    int last = field.lastIndexOf('%');
    boolean cut = last >= 0 && last > field.length() - "%2F".length();
    return URLDecoder.decode(cut ? field.substring(0, last) : field, UTF_8);
  }

  boolean has(Mark mark) {
    return names.getOrDefault(mark.identity(), List.of()).contains(mark.name());
  }

  List<String> formerNames(String path, BasicFileAttributes file) {
    if (names.isEmpty()) {
      return List.of();
    }
    List<String> former = new ArrayList<>(names.getOrDefault(byInode(file), List.of()));
    former.addAll(names.getOrDefault(byPlace(path, file), List.of()));
    return former;
  }

  /** Without the device's number, which can change from one boot to the next. */
  static String byInode(BasicFileAttributes file) {
    String key = String.valueOf(file.fileKey());
    return key.substring(key.indexOf(',') + 1) + file.creationTime().to(TimeUnit.NANOSECONDS);
  }

  static String byPlace(String path, BasicFileAttributes file) {
    return file.size() + " " + path;
  }
}
