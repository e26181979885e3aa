package dev.gatemux.gate.config;

import dev.gatemux.gate.config.WrittenRule.Kind;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.toml.Toml;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The text of one pack, as it was read. Edits go to the file as it is by then. */
public final class PackFile {
  private final String text;
  private final Section section;
  private final Pack pack;

  /** Refuses the whole text if any part of it is wrong. */
  PackFile(String text, Path file) {
    this.text = text;
    section = SettingsFiles.pack(text, file);
    pack = Packs.read(section, section.required("name", Packs::name));
  }

  static PackFile read(Path file) {
    return new PackFile(SettingsFiles.text(file), file);
  }

  public String text() {
    return text;
  }

  public Pack pack() {
    return pack;
  }

  public String description() {
    return section.text("description", words -> words).orElse("");
  }

  /** Its {@code deny} rules, then its {@code ask} rules. */
  public List<WrittenRule> rules() {
    List<WrittenRule> rules = new ArrayList<>(WrittenRule.read(section, Kind.DENY));
    rules.addAll(WrittenRule.read(section, Kind.ASK));
    return rules;
  }

  /** Checks what reading does not: that the name can be a file's, and every example. */
  void checkForImport() {
    section.required("name", PackFolder::checkedName);
    WrittenRule.checkExamples(section);
  }

  /** Writes a copy, comments and all, to a file that is not there yet. */
  public void export(Path target) {
    try {
      Files.createFile(target);
      try {
        Files.writeString(target, text);
      } catch (IOException e) {
        // What was written so far could pass for the pack, with rules missing.
        Files.delete(target);
        throw e;
      }
    } catch (FileAlreadyExistsException e) {
      throw new ConfigException(target + ": already exists; remove it or choose another name");
    } catch (IOException e) {
      throw ConfigException.of(target, e);
    }
  }

  /** Adds a rule, in place of one with its kind, pattern and host. Returns whether that is news. */
  public boolean put(WrittenRule rule) {
    return replace(rule, rule);
  }

  /** Puts a rule where an old one stands, or else last. */
  public boolean replace(WrittenRule old, WrittenRule rule) {
    rule.check();
    return edit(
        draft -> {
          if (old.kind() != rule.kind()) {
            return put(without(draft, old.kind(), old::sameRule), rule, rule);
          }
          return put(draft, old, rule);
        });
  }

  /** Returns whether there was any such rule. */
  public boolean remove(Predicate<WrittenRule> unwanted) {
    return edit(draft -> without(without(draft, Kind.ASK, unwanted), Kind.DENY, unwanted));
  }

  public void setFloor(Profile floor) {
    edit(draft -> draft.with("floor", Toml.quote(floor.word())));
  }

  public void setForce(boolean force) {
    edit(draft -> draft.with("force", String.valueOf(force)));
  }

  private static Draft put(Draft draft, WrittenRule old, WrittenRule rule) {
    String key = rule.kind().key();
    Map<String, String> pairs = rule.pairs();
    List<WrittenRule> rules = rulesIn(draft, rule.kind());
    for (int i = 0; i < rules.size(); i++) {
      if (rules.get(i).sameRule(old)) {
        return rules.get(i).equals(rule) ? draft : draft.replacing(key, i, pairs);
      }
    }
    if (draft.hasHeaders(key)) {
      return draft.withTable(key, pairs);
    }
    return draft.withItem(
        key, pairs.size() == 1 ? Toml.quote(rule.pattern()) : Draft.inline(pairs));
  }

  private static Draft without(Draft draft, Kind kind, Predicate<WrittenRule> unwanted) {
    return draft.without(kind.key(), rulesIn(draft, kind), unwanted);
  }

  private static List<WrittenRule> rulesIn(Draft draft, Kind kind) {
    return WrittenRule.read(SettingsFiles.pack(draft.text(), draft.file()), kind);
  }

  private boolean edit(UnaryOperator<Draft> change) {
    Path file = pack.file();
    return Edit.apply(
        file,
        PackFolder.PERMISSIONS,
        edited -> Packs.read(SettingsFiles.pack(edited, file), pack.name()),
        before -> change.apply(new Draft(before, file)).text());
  }
}
