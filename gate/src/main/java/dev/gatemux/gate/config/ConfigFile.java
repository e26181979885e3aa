package dev.gatemux.gate.config;

import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.TextEntry;
import dev.gatemux.gate.toml.Toml;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Edits {@code config.toml}. An edit changes only the bytes of what it adds or removes, is checked
 * before it is saved, and replaces the file in one step.
 */
public final class ConfigFile {
  /** The config's lists of texts. */
  public enum Listed {
    NEVER,
    ALWAYS_ASK,
    PROTECTED_TYPES;

    public String key() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  private final Path file;

  public ConfigFile(Folders folders) {
    this.file = folders.configFile();
  }

  /** The shell line that starts the user's agent. */
  public Optional<String> agent() {
    return SettingsFiles.exists(file)
        ? SettingsFiles.agent(SettingsFiles.config(SettingsFiles.text(file), file))
        : Optional.empty();
  }

  /** The profiles that this file holds. */
  public List<HostProfile> hosts() {
    return SettingsFiles.exists(file) ? hostsIn(SettingsFiles.text(file)) : List.of();
  }

  /** Adds the profile, in place of any with the same pattern. Returns whether the file changed. */
  public boolean putHost(HostProfile host) {
    return edit(draft -> withHost(draft, host.pattern(), host));
  }

  /** Puts the profile where the one with the old pattern stands. */
  public void replaceHost(Glob old, HostProfile host) {
    edit(draft -> withHost(draft, old, host));
  }

  /** Adds {@link HostProfile#template}, unless one as strict has its pattern. */
  public boolean addTemplate() {
    HostProfile template = HostProfile.template();
    for (HostProfile own : hosts()) {
      if (own.pattern().equals(template.pattern()) && !template.floor().stricterThan(own.floor())) {
        return false;
      }
    }
    return putHost(template);
  }

  /** Removes every profile with this pattern. Returns whether there was one. */
  public boolean removeHost(Glob pattern) {
    return edit(
        draft ->
            draft.without("host", hostsIn(draft.text()), host -> host.pattern().equals(pattern)));
  }

  public void setProfile(Profile profile) {
    edit(draft -> draft.with("profile", Toml.quote(profile.word())));
  }

  public void setDryRun(boolean on) {
    edit(draft -> draft.with("dry-run", String.valueOf(on)));
  }

  /** The entries that this file holds, as they are written. */
  public List<String> entries(Listed list) {
    return SettingsFiles.exists(file) ? entriesIn(SettingsFiles.text(file), list) : List.of();
  }

  /**
   * Adds an entry. Returns whether it was new.
   *
   * @throws IllegalArgumentException if the list cannot hold it
   */
  public boolean add(Listed list, String entry) {
    String meaning = meaning(list, entry);
    return edit(
        draft ->
            entriesIn(draft.text(), list).stream().anyMatch(e -> meaning(list, e).equals(meaning))
                ? draft
                : draft.withText(list.key(), entry.strip()));
  }

  /** Removes an entry, however it is spelled there. Returns whether it was there. */
  public boolean remove(Listed list, String entry) {
    String meaning = meaning(list, entry);
    return edit(
        draft ->
            draft.without(
                list.key(), entriesIn(draft.text(), list), e -> meaning(list, e).equals(meaning)));
  }

  private String meaning(Listed list, String entry) {
    return list == Listed.PROTECTED_TYPES
        ? Packs.protectedType(entry).toString()
        : TextEntry.of(entry, file).plain();
  }

  private List<String> entriesIn(String text, Listed list) {
    return SettingsFiles.config(text, file).texts(list.key(), entry -> entry);
  }

  private List<HostProfile> hostsIn(String text) {
    return Packs.read(SettingsFiles.config(text, file), "config").hosts();
  }

  private Draft withHost(Draft draft, Glob old, HostProfile host) {
    List<HostProfile> hosts = hostsIn(draft.text());
    int at = hosts.stream().map(HostProfile::pattern).toList().indexOf(old);
    Map<String, String> pairs = new LinkedHashMap<>();
    pairs.put("pattern", Toml.quote(host.pattern().text()));
    pairs.put("floor", Toml.quote(host.floor().word()));
    pairs.put("tint", Toml.quote(host.tint().name()));
    pairs.put("label", Toml.quote(host.label()));
    if (at < 0) {
      return draft.withTable("host", pairs);
    }
    return hosts.get(at).equals(host) ? draft : draft.replacing("host", at, pairs);
  }

  private boolean edit(UnaryOperator<Draft> change) {
    return Edit.apply(
        file, "rw-------", this::hostsIn, text -> change.apply(new Draft(text, file)).text());
  }
}
