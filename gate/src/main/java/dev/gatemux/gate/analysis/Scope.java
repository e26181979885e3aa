package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.paths.Device;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.paths.SystemPaths;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.shell.Command;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The state of one shell as the line changes it: folder, variables, functions and aliases.
 *
 * <p>A subshell or branch is a child that records only its own changes, so making one is free. A
 * variable's value is a list of words: one for a plain value, none when it is unset.
 */
final class Scope {
  /** The name under which the positional parameters are kept. */
  static final String POSITIONAL = "@";

  /** The shell sets these itself, so they are not unset just because they are not exported. */
  private static final Choice SHELLS_OWN =
      Choice.of(
          "[!A-Za-z]* RANDOM SRANDOM SECONDS UID EUID PPID USER USERNAME HOSTNAME HOST OLDPWD"
              + " OSTYPE LINENO REPLY OPTARG BASH* ZSH* EPOCH* HISTFILE argv status fish_*");

  private static final int MAX_EXPORTS = 100;
  private static final int MAX_FOLDER_LENGTH = 512;

  record Definition(Command body, Text text) {}

  private final Surroundings surroundings;
  private final @Nullable Scope parent;
  private final Map<String, List<Arg>> variables = new HashMap<>();
  private final Map<String, Definition> functions = new HashMap<>();
  private final Map<String, String> aliases = new HashMap<>();
  private Map<String, String> exported = Map.of();
  private @Nullable String folder;
  private @Nullable String folderIfCdFails;
  private boolean seesAllVariables = true;

  Scope(Surroundings surroundings) {
    this.surroundings = surroundings;
    this.parent = null;
    this.folder = surroundings.folder();
  }

  private Scope(Scope parent) {
    this.surroundings = parent.surroundings;
    this.parent = parent;
    this.exported = parent.exported;
    this.folder = parent.folder;
    this.folderIfCdFails = parent.folderIfCdFails;
    this.seesAllVariables = parent.seesAllVariables;
  }

  Scope child() {
    return new Scope(this);
  }

  static Arg word(String text) {
    return new Arg(text, !text.contains(Arg.UNSEEN), false, "", 0, 0, Content.UNKNOWN);
  }

  String home() {
    return Objects.requireNonNullElse(surroundings.home(), PathText.HOME);
  }

  @Nullable String folder() {
    return folder;
  }

  /** Where the shell still is if the last {@code cd} failed and nothing checked. */
  @Nullable String folderIfCdFails() {
    return folderIfCdFails;
  }

  void changeFolder(@Nullable String to) {
    set("OLDPWD", List.of(word(folder == null ? Arg.UNSEEN : folder)));
    folderIfCdFails = folder;
    folder = to == null || to.length() > MAX_FOLDER_LENGTH ? null : to;
  }

  void cdWasChecked() {
    folderIfCdFails = null;
  }

  /** The value, or null if it is unset or cannot be seen. */
  @Nullable List<Arg> value(String name) {
    List<Arg> own = find(scope -> scope.variables.get(name));
    if (own != null) {
      return own.isEmpty() && !name.equals(POSITIONAL) ? null : own;
    }
    String given =
        switch (name) {
          case "HOME" -> home();
          case "PWD" -> Objects.requireNonNullElse(folder, ".");
          default -> surroundings.variables().values().get(name);
        };
    return given == null ? null : List.of(word(given));
  }

  boolean isUnset(String name) {
    List<Arg> own = find(scope -> scope.variables.get(name));
    if (own != null) {
      return own.isEmpty();
    }
    if (Character.isDigit(name.charAt(0)) && name.length() == 1) {
      List<Arg> given = value(POSITIONAL);
      return given != null
          && seesAllVariables
          && given.size() < name.charAt(0) - '0'
          && given.stream().allMatch(Arg::known);
    }
    return seesAllVariables && surroundings.variables().isUnset(name) && !SHELLS_OWN.matches(name);
  }

  void set(String name, List<Arg> value) {
    variables.put(name, value);
  }

  /** The variable has some value that cannot be seen. Its name still tells a reader what it is. */
  void hide(String name) {
    set(name, List.of(word(Arg.UNSEEN + name)));
  }

  /** Something that cannot be read may have set any variable, or an unset one is now an error. */
  void loseSightOfVariables() {
    seesAllVariables = false;
  }

  Map<String, String> exported() {
    return exported;
  }

  void export(String name, String value) {
    // Each invocation keeps the map as it stood, so it is copied; the oldest names make room.
    SequencedMap<String, String> all = new LinkedHashMap<>(exported);
    all.putLast(name, value);
    if (all.size() > MAX_EXPORTS) {
      all.pollFirstEntry();
    }
    exported = Collections.unmodifiableMap(all);
  }

  void define(String name, Definition function) {
    functions.put(name, function);
  }

  @Nullable Definition function(String name) {
    return find(scope -> scope.functions.get(name));
  }

  Map<String, Definition> ownFunctions() {
    return Map.copyOf(functions);
  }

  /** The source of a function that the pane's shell already has. */
  @Nullable String paneFunction(String name) {
    return surroundings.functions().get(name);
  }

  void setAlias(String name, String text) {
    aliases.put(name, text);
  }

  /** An alias made by the text being read or, in the pane's own shell, one that it has. */
  @Nullable String alias(String name, boolean inPane) {
    String own = find(scope -> scope.aliases.get(name));
    return own != null || !inPane ? own : surroundings.aliases().get(name);
  }

  /** Takes on what branches changed. Where they differ, the worst value wins, or else none. */
  void merge(List<Scope> branches) {
    Map<String, List<Arg>> changed = new HashMap<>();
    String before = folder;
    for (Scope branch : branches) {
      branch.variables.forEach(
          (name, value) -> changed.merge(name, value, (a, b) -> worse(name, a, b)));
      functions.putAll(branch.functions);
      aliases.putAll(branch.aliases);
      seesAllVariables &= branch.seesAllVariables;
      exported = branch.exported.size() > exported.size() ? branch.exported : exported;
      boolean moved = !Objects.equals(branch.folder, before);
      if (moved && (Objects.equals(folder, before) || folder == null || !isPerilous(folder))) {
        folder = branch.folder;
      }
    }
    variables.putAll(changed);
  }

  /** What the next line at this shell's prompt would find. */
  Surroundings left() {
    Variables before = surroundings.variables();
    Map<String, String> values = new HashMap<>(before.values());
    Set<String> hidden = new HashSet<>(before.hidden());
    variables.forEach(
        (name, value) -> {
          values.remove(name);
          hidden.remove(name);
          if (value.size() == 1 && value.getFirst().known()) {
            values.put(name, value.getFirst().text());
          } else if (!value.isEmpty()) {
            hidden.add(name);
          }
        });
    Map<String, String> allAliases = new HashMap<>(surroundings.aliases());
    allAliases.putAll(aliases);
    Map<String, String> allFunctions = new HashMap<>(surroundings.functions());
    functions.forEach(
        (name, function) -> {
          Command body = function.body();
          allFunctions.put(name, function.text().source().substring(body.start(), body.end()));
        });
    return new Surroundings(
        folder,
        surroundings.home(),
        new Variables(values, hidden, before.complete() && seesAllVariables),
        allAliases,
        allFunctions,
        surroundings.files(),
        surroundings.host());
  }

  private List<Arg> worse(String name, List<Arg> one, List<Arg> other) {
    if (one.stream().anyMatch(word -> isPerilous(word.text()))) {
      return one;
    }
    boolean same = Call.texts(one).equals(Call.texts(other));
    return same || other.stream().anyMatch(word -> isPerilous(word.text()))
        ? other
        : List.of(word(Arg.UNSEEN + name));
  }

  private boolean isPerilous(String path) {
    return SystemPaths.isRoot(path, false, surroundings.home()) || Device.at(path) == Device.DISK;
  }

  private <T> @Nullable T find(Function<Scope, @Nullable T> lookup) {
    for (Scope scope = this; scope != null; scope = scope.parent) {
      T found = lookup.apply(scope);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
