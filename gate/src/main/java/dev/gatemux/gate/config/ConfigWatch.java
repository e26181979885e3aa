package dev.gatemux.gate.config;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;
import static java.util.Objects.requireNonNull;

import dev.gatemux.gate.policy.Policy;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads the settings again whenever one of their files changes. It sleeps on the kernel's file
 * events, so an idle server is not woken. A folder that does not exist yet is awaited in the
 * nearest one that does.
 */
public final class ConfigWatch implements AutoCloseable {
  /** An editor saves in several steps; reading between them would find half a file. */
  private static final int QUIET_MILLIS = 20;

  private static final int MAX_QUIET_WAITS = 25;

  private final Folders folders;
  private final Predicate<String> isKeyName;
  private final Consumer<Settings> reloaded;
  private final Consumer<String> failed;
  private final Thread thread = Thread.ofPlatform().daemon().name("config").unstarted(this::run);
  private List<WatchKey> keys = List.of();
  private @Nullable Settings last;
  private @Nullable String lastFailure;

  private ConfigWatch(
      Folders folders,
      Predicate<String> isKeyName,
      Consumer<Settings> reloaded,
      Consumer<String> failed) {
    this.folders = folders;
    this.isKeyName = isKeyName;
    this.reloaded = reloaded;
    this.failed = failed;
  }

  /**
   * Starts watching. Both listeners are called on the watch's own thread.
   *
   * @param reloaded gets the settings, which may be the same as before
   * @param failed gets a notice for the user; the rules in force then stay
   */
  public static ConfigWatch start(
      Folders folders,
      Predicate<String> isKeyName,
      Consumer<Settings> reloaded,
      Consumer<String> failed) {
    ConfigWatch watch = new ConfigWatch(folders, isKeyName, reloaded, failed);
    watch.thread.start();
    return watch;
  }

  private void run() {
    try (WatchService events = FileSystems.getDefault().newWatchService()) {
      while (true) {
        // Watching comes first, so that no edit falls between a read and the next event.
        watch(events);
        reload();
        WatchKey key = events.take();
        for (int i = 0; key != null; i++) {
          key.pollEvents();
          key.reset();
          key = i < MAX_QUIET_WAITS ? events.poll(QUIET_MILLIS, TimeUnit.MILLISECONDS) : null;
        }
      }
    } catch (IOException e) {
      failed.accept("Edited settings will not be reloaded: " + Reasons.of(e));
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private void reload() {
    try {
      publish(Settings.load(folders, isKeyName));
      lastFailure = null;
    } catch (ConfigException e) {
      String failure = e.getMessage() + " (the rules in force stay)";
      if (!failure.equals(lastFailure)) {
        failed.accept(failure);
      }
      lastFailure = failure;
      takeSystemRules();
    }
  }

  /** A user must not be able to hold the administrator's new rules off with a broken file. */
  private void takeSystemRules() {
    try {
      Policy system = new SettingsFiles(folders, isKeyName).systemRules();
      if (last != null && !system.missingFrom(last.policy()).isEmpty()) {
        publish(last.withPolicy(last.policy().and(system)));
      }
    } catch (ConfigException reported) {
      // The system's files are read first, so this is the failure that the user was just told of.
    }
  }

  private void publish(Settings settings) {
    last = settings;
    reloaded.accept(settings);
  }

  private void watch(WatchService events) {
    List<Path> wanted =
        new ArrayList<>(
            List.of(folders.config(), folders.packs(), folders.system(), folders.systemPacks()));
    try {
      wanted.add(requireNonNull(folders.configFile().toRealPath().getParent()));
    } catch (IOException absent) {
      // Only a config that is a link has another folder to watch.
    }
    Map<Path, Boolean> exact = new HashMap<>();
    for (Path folder : wanted) {
      Path nearest = folder;
      while (!Files.isDirectory(nearest) && nearest.getParent() != null) {
        nearest = nearest.getParent();
      }
      exact.merge(nearest, nearest.equals(folder), Boolean::logicalOr);
    }
    List<WatchKey> before = keys;
    keys = new ArrayList<>();
    exact.forEach((folder, isExact) -> register(events, folder, isExact));
    before.stream().filter(key -> !keys.contains(key)).forEach(WatchKey::cancel);
  }

  private void register(WatchService events, Path folder, boolean everyChange) {
    try {
      keys.add(
          everyChange
              ? folder.register(events, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY)
              : folder.register(events, ENTRY_CREATE));
    } catch (NoSuchFileException | AccessDeniedException goneOrClosed) {
      // The read that follows reports it, if it matters.
    } catch (IOException e) {
      failed.accept("Edits in " + folder + " will not be reloaded: " + Reasons.of(e));
    }
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
