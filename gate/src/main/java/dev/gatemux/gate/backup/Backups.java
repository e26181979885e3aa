package dev.gatemux.gate.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.config.Reasons;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The user's private folder of backups. A backup is built under a name that ends in {@code
 * .partial} and renamed when it is whole, so one that was cut off is never taken for a good one.
 * Every method but {@link #newId} blocks.
 */
public final class Backups {
  public static final String LAST = "last";
  static final String PARTIAL = ".partial";
  private static final String ENDED = "ended";
  private static final String TURN = "turn";

  final Path folder;
  final Clock clock;
  final Disk disk;

  /** {@code state} is the user's state folder. */
  public Backups(Path state) {
    this(state, Clock.systemUTC(), Disk.REAL);
  }

  Backups(Path state, Clock clock, Disk disk) {
    this.folder = state.resolve("backups");
    this.clock = clock;
    this.disk = disk;
  }

  public static String newId() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  }

  /** Oldest first. {@code unusable} hears the name of each other folder, and what is wrong. */
  public List<Backup> list(BiConsumer<String, String> unusable) throws IOException {
    List<Backup> backups = new ArrayList<>();
    for (String name : names()) {
      try {
        backups.add(read(name));
      } catch (IOException e) {
        unusable.accept(name, Reasons.of(e));
      }
    }
    Map<Backup, Long> turns = new HashMap<>();
    backups.forEach(backup -> turns.put(backup, turn(backup.id())));
    backups.sort(Comparator.<Backup, Long>comparing(turns::get).thenComparing(Backup::time));
    return backups;
  }

  /** The backup with this id, or for {@link #LAST} the newest that no restore made. */
  public Optional<Backup> find(String id) throws IOException {
    if (id.equals(LAST)) {
      return list((_, _) -> {}).reversed().stream().filter(b -> !b.byRestore()).findFirst();
    }
    try {
      return has(id) ? Optional.of(read(id)) : Optional.empty();
    } catch (IOException e) {
      throw new IOException("backup " + id + " cannot be used: " + Reasons.of(e), e);
    }
  }

  /** Whether there is a folder of this name, usable or not. */
  public boolean has(String name) throws IOException {
    return names().contains(name);
  }

  public void delete(String name) throws IOException {
    if (has(name)) {
      // What is left of an interrupted deletion must not pass for a backup.
      Path doomed = folder.resolve(name.endsWith(PARTIAL) ? name : name + PARTIAL);
      Store.deleteTree(Files.move(folder.resolve(name), doomed));
    }
  }

  /** Notes that the line has ended. What changes from now on is newer work. */
  public void lineEnded(String id, Instant time) throws IOException {
    try (OutputStream out = Store.createPrivate(folder.resolve(id).resolve(ENDED))) {
      out.write(time.toString().getBytes(UTF_8));
    }
  }

  /** Lists a backup that a script has made. */
  public void note(Backup backup) throws IOException {
    describe(backup, Store.privateFolder(Store.privateFolder(folder).resolve(backup.id())));
  }

  /** Numbers the backup too: a clock that is set back must not make an older one the last. */
  void describe(Backup backup, Path place) throws IOException {
    long turn = names().stream().mapToLong(this::turn).max().orElse(0) + 1;
    try (OutputStream out = Store.createPrivate(place.resolve(TURN))) {
      out.write(Long.toString(turn).getBytes(UTF_8));
    }
    backup.write(place);
  }

  /** A backup that has no number is older than all that have one. */
  private long turn(String name) {
    try {
      return Long.parseLong(Files.readString(folder.resolve(name).resolve(TURN)));
    } catch (IOException | NumberFormatException none) {
      return 0;
    }
  }

  /** Whether a change at this time was the line's own doing. Never, if its end was not seen. */
  Predicate<Instant> duringLine(Backup backup) {
    try {
      Instant end = Instant.parse(Files.readString(place(backup).resolve(ENDED)));
      // File times come from a clock that lags by up to one tick.
      Instant start = backup.time().minusMillis(10);
      return time -> !time.isBefore(start) && !time.isAfter(end);
    } catch (IOException | DateTimeException unknown) {
      return _ -> false;
    }
  }

  public Path place(Backup backup) {
    return folder.resolve(backup.id());
  }

  private Backup read(String name) throws IOException {
    if (name.endsWith(PARTIAL)) {
      throw new IOException("it is incomplete");
    }
    return Backup.read(folder.resolve(name));
  }

  private List<String> names() throws IOException {
    if (Files.notExists(folder)) {
      return List.of();
    }
    try (Stream<Path> all = Files.list(folder)) {
      return all.map(path -> String.valueOf(path.getFileName())).sorted().toList();
    }
  }
}
