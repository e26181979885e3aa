package dev.gatemux.gate.config;

import static java.util.Objects.requireNonNull;

import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.HostProfile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Edits {@code config.toml}. An edit changes only the bytes of what it adds or removes, is checked
 * before it is saved, and replaces the file in one step.
 */
public final class ConfigFile {
  private final Path file;

  public ConfigFile(Folders folders) {
    this.file = folders.configFile();
  }

  /** The profiles that this file holds. */
  public List<HostProfile> hosts() {
    return SettingsFiles.exists(file) ? hostsIn(SettingsFiles.text(file)) : List.of();
  }

  /** Adds the profile, in place of any with the same pattern. Returns whether the file changed. */
  public boolean putHost(HostProfile host) {
    return edit(
        text -> {
          List<HostProfile> hosts = hostsIn(text);
          int at = hosts.stream().map(HostProfile::pattern).toList().indexOf(host.pattern());
          if (at < 0) {
            return withHost(text, host);
          }
          return hosts.get(at).equals(host) ? text : replaced(text, at, host);
        });
  }

  /** Removes every profile with this pattern. Returns whether there was one. */
  public boolean removeHost(Glob pattern) {
    return edit(
        text -> {
          List<HostProfile> hosts = hostsIn(text);
          String edited = text;
          for (int i = hosts.size() - 1; i >= 0; i--) {
            edited = hosts.get(i).pattern().equals(pattern) ? without(edited, i) : edited;
          }
          return edited;
        });
  }

  private List<HostProfile> hostsIn(String text) {
    return Packs.read(SettingsFiles.config(text, file), "config").hosts();
  }

  private Value.@Nullable Items hostList(String text) {
    return (Value.Items) Toml.parse(text, file).values.get("host");
  }

  private String withHost(String text, HostProfile host) {
    Value.Items list = hostList(text);
    if (list != null && list.open() >= 0) {
      boolean first = list.items().isEmpty();
      int at = first ? list.open() + 1 : ((Value.Table) list.items().getLast()).end;
      return text.substring(0, at) + (first ? "" : ", ") + inline(host) + text.substring(at);
    }
    String eol = lineEnd(text);
    String gap =
        text.isEmpty() || text.endsWith(eol + eol) ? "" : text.endsWith(eol) ? eol : eol + eol;
    return text + gap + block(host, eol) + eol;
  }

  private String replaced(String text, int index, HostProfile host) {
    Value.Items list = requireNonNull(hostList(text));
    Value.Table old = (Value.Table) list.items().get(index);
    String eol = lineEnd(text);
    String table = list.open() >= 0 ? inline(host) : comments(text, old, eol) + block(host, eol);
    return text.substring(0, old.start) + table + text.substring(old.end);
  }

  private String without(String text, int index) {
    Value.Items list = requireNonNull(hostList(text));
    Value.Table old = (Value.Table) list.items().get(index);
    String before = text.substring(0, old.start);
    String after = text.substring(old.end);
    if (list.open() >= 0) {
      return before
          + (after.stripLeading().startsWith(",") ? after.stripLeading().substring(1) : after);
    }
    String eol = lineEnd(text);
    String comments = comments(text, old, eol);
    // The blank line that set the table off goes with it.
    if (comments.isEmpty() && before.endsWith(eol + eol)) {
      before = before.substring(0, before.length() - eol.length());
    }
    return before + comments + (after.startsWith(eol) ? after.substring(eol.length()) : after);
  }

  /** The comments among a table's lines, which outlive it, each on a line of its own. */
  private static String comments(String text, Value.Table table, String eol) {
    StringBuilder kept = new StringBuilder();
    table.comments.stream()
        .filter(comment -> comment.start() < table.end)
        .forEach(comment -> kept.append(comment.in(text)).append(eol));
    return kept.toString();
  }

  private static String block(HostProfile host, String eol) {
    return "[[host]]" + eol + pairs(host, eol);
  }

  private static String inline(HostProfile host) {
    return "{ " + pairs(host, ", ") + " }";
  }

  private static String pairs(HostProfile host, String separator) {
    return String.join(
        separator,
        "pattern = " + Toml.quote(host.pattern().text()),
        "floor = " + Toml.quote(host.floor().word()),
        "tint = " + Toml.quote(host.tint().name()),
        "label = " + Toml.quote(host.label()));
  }

  private static String lineEnd(String text) {
    return text.contains("\r\n") ? "\r\n" : "\n";
  }

  /** Two edits at once take turns, so that neither is lost. */
  private boolean edit(UnaryOperator<String> change) {
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      try (FileChannel turn =
              FileChannel.open(
                  file.resolveSibling(".config.lock"),
                  StandardOpenOption.CREATE,
                  StandardOpenOption.WRITE);
          FileLock _ = turn.lock()) {
        boolean exists = SettingsFiles.exists(file);
        String before = exists ? SettingsFiles.text(file) : "version = 1\n";
        String after = change.apply(before);
        if (!after.equals(before)) {
          hostsIn(after);
          // A config kept among dotfiles is a link, and stays one.
          save(exists ? file.toRealPath() : file, after);
        }
        return !after.equals(before);
      }
    } catch (IOException e) {
      throw ConfigException.of(file, e);
    }
  }

  private static void save(Path target, String text) throws IOException {
    Path draft = Files.createTempFile(requireNonNull(target.getParent()), ".config", ".new");
    try {
      Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      if (Files.exists(target)) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
