package dev.gatemux.gate.config;

import static java.util.Objects.requireNonNull;

import dev.gatemux.gate.risk.Span;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Changes a settings file in one step, so that a reader sees the old file or the new one. */
final class Edit {
  private static final String NEW_FILE = "version = 1\n";

  private Edit() {}

  /**
   * Applies the change, and returns whether it changed anything. Two edits at once take turns, so
   * that neither is lost.
   *
   * @param permissions those of the file if it is new, such as {@code rw-------}
   * @param check throws if a text is not a valid file of this kind
   */
  static boolean apply(
      Path file, String permissions, Consumer<String> check, UnaryOperator<String> change) {
    try {
      Path folder = Files.createDirectories(requireNonNull(file.getParent()));
      try (FileChannel turn =
              FileChannel.open(
                  folder.resolve(".edit.lock"),
                  StandardOpenOption.CREATE,
                  StandardOpenOption.WRITE);
          FileLock _ = turn.lock()) {
        boolean exists = SettingsFiles.exists(file);
        String before = exists ? SettingsFiles.text(file) : NEW_FILE;
        check.accept(before);
        String after = change.apply(before);
        if (after.equals(before)) {
          return false;
        }
        check.accept(after);
        if (exists) {
          // A config kept among dotfiles is a link, and stays one.
          save(file.toRealPath(), after, Files.getPosixFilePermissions(file));
        } else {
          save(file, after, PosixFilePermissions.fromString(permissions));
        }
        return true;
      }
    } catch (IOException e) {
      throw ConfigException.of(file, e);
    }
  }

  private static void save(Path target, String text, Set<PosixFilePermission> permissions)
      throws IOException {
    Path draft = Files.createTempFile(requireNonNull(target.getParent()), ".edit", ".new");
    try {
      Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.setPosixFilePermissions(draft, permissions);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** The text with one more item in a list of texts at the top of the file. */
  static String withItem(String text, Path file, String key, String item) {
    if (Toml.parse(text, file).values.get(key) instanceof Value.Items list) {
      return withLast(text, list, Toml.quote(item));
    }
    // A key of the whole file has to stand above the first table.
    int at = Toml.parse(text, file).end;
    String line = key + " = [" + Toml.quote(item) + "]";
    if (at == 0) {
      at = text.startsWith("\uFEFF") ? 1 : 0;
      return text.substring(0, at) + line + lineEnd(text) + text.substring(at);
    }
    return text.substring(0, at) + lineEnd(text) + line + text.substring(at);
  }

  /** The text with one more value in a list that is written in brackets. */
  static String withLast(String text, Value.Items list, String value) {
    boolean first = list.items().isEmpty();
    int at = first ? list.open() + 1 : span(list.items().getLast()).end();
    return text.substring(0, at) + (first ? "" : ", ") + value + text.substring(at);
  }

  /** The text without one value of such a list, and without one comma beside it. */
  static String without(String text, Value item) {
    String before = text.substring(0, span(item).start());
    String after = text.substring(span(item).end());
    if (after.stripLeading().startsWith(",")) {
      after = after.stripLeading().substring(1);
      return before + (after.startsWith(" ") ? after.substring(1) : after);
    }
    return (before.endsWith(", ") ? before.substring(0, before.length() - 2) : before) + after;
  }

  private static Span span(Value item) {
    return switch (item) {
      case Value.Text text -> text.span();
      case Value.Table table -> new Span(table.start, table.end);
      case Value.Bare _, Value.Items _ -> throw new IllegalArgumentException("not a list's item");
    };
  }

  static String lineEnd(String text) {
    return text.contains("\r\n") ? "\r\n" : "\n";
  }
}
