package dev.gatemux.gate.config;

import static java.util.Objects.requireNonNull;

import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.TextEntry;
import java.nio.file.Path;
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

  /** Adds a text to Never allowed. Returns whether it was new. */
  public boolean addNever(TextEntry entry) {
    return edit(
        text ->
            neverItems(text, entry).isEmpty()
                ? Edit.withItem(text, file, "never", entry.text())
                : text);
  }

  /**
   * Removes a text from Never allowed, however it is spelled there. Returns whether it was there.
   */
  public boolean removeNever(TextEntry entry) {
    return edit(
        text -> {
          String edited = text;
          for (List<Value> items = neverItems(text, entry);
              !items.isEmpty();
              items = neverItems(edited, entry)) {
            edited = Edit.without(edited, items.getFirst());
          }
          return edited;
        });
  }

  private List<Value> neverItems(String text, TextEntry entry) {
    return Toml.parse(text, file).values.get("never") instanceof Value.Items list
        ? list.items().stream()
            .filter(
                item ->
                    item instanceof Value.Text listed
                        && TextEntry.of(listed.text(), file).plain().equals(entry.plain()))
            .toList()
        : List.of();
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
      return Edit.withLast(text, list, inline(host));
    }
    String eol = Edit.lineEnd(text);
    String gap =
        text.isEmpty() || text.endsWith(eol + eol) ? "" : text.endsWith(eol) ? eol : eol + eol;
    return text + gap + block(host, eol) + eol;
  }

  private String replaced(String text, int index, HostProfile host) {
    Value.Items list = requireNonNull(hostList(text));
    Value.Table old = (Value.Table) list.items().get(index);
    String eol = Edit.lineEnd(text);
    String table = list.open() >= 0 ? inline(host) : comments(text, old, eol) + block(host, eol);
    return text.substring(0, old.start) + table + text.substring(old.end);
  }

  private String without(String text, int index) {
    Value.Items list = requireNonNull(hostList(text));
    Value.Table old = (Value.Table) list.items().get(index);
    if (list.open() >= 0) {
      return Edit.without(text, old);
    }
    String before = text.substring(0, old.start);
    String after = text.substring(old.end);
    String eol = Edit.lineEnd(text);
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

  private boolean edit(UnaryOperator<String> change) {
    return Edit.apply(file, "rw-------", this::hostsIn, change);
  }
}
