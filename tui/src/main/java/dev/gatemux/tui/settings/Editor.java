package dev.gatemux.tui.settings;

import static java.util.Objects.requireNonNullElse;

import dev.gatemux.gate.config.ConfigException;
import dev.gatemux.gate.config.ConfigFile;
import dev.gatemux.gate.config.ConfigFile.Listed;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.PackFile;
import dev.gatemux.gate.config.PackFolder;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Controls;
import dev.gatemux.tui.dialog.Page;
import dev.gatemux.tui.dialog.Pages;
import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.widget.Hue;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Stands between the pages and the files. Pages draw from {@link #held}, a copy of what the files
 * held when last read. All reading and writing is done in order on another thread, and its outcome
 * comes back on the event loop.
 */
final class Editor {
  /** What the files hold; or nothing, and the error that keeps them from being read. */
  record Held(Settings settings, List<PackFile> packs, List<String> protectedTypes, String error) {}

  final Pages pages = new Pages(this::followEdits);
  final Folders folders;
  final ConfigFile config;
  final PackFolder packs;
  final Controls controls;
  private final Executor loop;
  private final Runnable redraw;
  private CompletableFuture<?> queue = CompletableFuture.completedFuture(null);
  private Held held = new Held(Settings.defaults(), List.of(), List.of(), "");
  private List<Object> seen = List.of();

  Editor(Folders folders, Controls controls, Executor loop, Runnable redraw) {
    this.folders = folders;
    this.controls = controls;
    this.loop = loop;
    this.redraw = redraw;
    config = new ConfigFile(folders);
    packs = new PackFolder(folders);
  }

  Held held() {
    return held;
  }

  /** Reads the files again if the gate has heard of a change. */
  void followEdits() {
    List<Object> now =
        List.of(controls.policy(), controls.profile(), controls.dryRun(), controls.waiting());
    if (!now.equals(seen)) {
      seen = now;
      readAgain();
    }
  }

  void readAgain() {
    later(
        () -> {
          try {
            return read();
          } catch (ConfigException e) {
            return new Held(Settings.defaults(), List.of(), List.of(), "" + e.getMessage());
          }
        },
        fresh -> held = fresh);
  }

  /** Makes an edit, puts it in force and logs it as {@code row}. */
  void save(String row, Runnable edit) {
    save(row, edit, () -> {});
  }

  void save(String row, Runnable edit, Runnable saved) {
    later(
        () -> {
          Settings before = settings();
          edit.run();
          Held after = read();
          controls.adopt(row, before, after.settings());
          return after;
        },
        fresh -> {
          held = fresh;
          saved.run();
          boolean waits = controls.waiting().isPresent();
          pages.say(
              "Saved: " + row + (waits ? ". A loosening waits for you to close Settings." : ""),
              waits ? Hue.ORANGE : Hue.GREEN);
        });
  }

  /** As {@link #save}, and then leaves the page that is on top now. */
  void saveAndLeave(String row, Runnable edit) {
    Page page = pages.top();
    save(row, edit, () -> pages.leave(page));
  }

  /** Does slow work off the event loop. A failure is shown, and leaves the page as it is. */
  <T> void later(Supplier<T> work, Consumer<T> done) {
    CompletableFuture<T> result =
        queue.handleAsync((_, _) -> work.get(), Thread::startVirtualThread);
    queue = result;
    var _ =
        result.whenCompleteAsync(
            (value, failure) -> {
              if (failure == null) {
                done.accept(value);
              } else {
                complain(requireNonNullElse(failure.getCause(), failure));
              }
              pages.changed();
              redraw.run();
            },
            loop);
  }

  /** An action that shows its complaint about what a person typed. */
  Runnable checked(Runnable action) {
    return () -> {
      try {
        action.run();
      } catch (IllegalArgumentException e) {
        complain(e);
      }
    };
  }

  private void complain(Throwable cause) {
    boolean worded = cause instanceof ConfigException || cause instanceof IllegalArgumentException;
    pages.say(worded ? String.valueOf(cause.getMessage()) : "internal error: " + cause, Hue.RED);
  }

  /** A path as a person typed it, with any {@code ~} spelled out. */
  String expanded(String path) {
    return path.startsWith("~/") ? folders.home() + path.substring(1) : path;
  }

  /** Whose rules a file holds, for a row that cannot be changed here. */
  String origin(Path file) {
    return file.startsWith(folders.system())
        ? "Set by the administrator in " + file
        : "Part of the pack in " + file;
  }

  private Settings settings() {
    return Settings.load(folders, Key::isName);
  }

  private Held read() {
    return new Held(settings(), packs.all(), config.entries(Listed.PROTECTED_TYPES), "");
  }
}
