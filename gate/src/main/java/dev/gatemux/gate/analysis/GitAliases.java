package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Judges what a git alias stands for, whether the line, the repository or the user defines it. */
final class GitAliases {
  private static final int MAX_CONFIG_BYTES = 256 * 1024;
  private static final int MAX_PARENTS = 16;

  /** No alias can replace one of git's own verbs, so these need no look at the disk. */
  private static final Choice OWN_VERBS =
      Choice.of(
          "add am apply bisect blame branch checkout cherry-pick clean clone commit config describe"
              + " diff fetch gc grep help init log ls-* merge mv pull push rebase reflog remote"
              + " reset restore rev-* revert rm shortlog show stash status submodule switch tag"
              + " worktree");

  private GitAliases() {}

  static void follow(Call call, Arguments git) {
    String verb = git.operands().getFirst().text();
    String name = "git " + verb;
    if (OWN_VERBS.matches(verb) || call.site().trail().passed(Trail.Step.ALIAS, name)) {
      return;
    }
    List<Arg> folders = git.values("-C");
    Call there = folders.isEmpty() ? call : call.inFolder(folders.getLast());
    String alias = onLine(git, verb).or(() -> configured(there, verb)).orElse(null);
    if (alias != null) {
      List<Arg> given = git.words().subList(git.positions().getFirst() + 1, git.words().size());
      String line = alias.startsWith("!") ? alias.substring(1) : "git " + alias;
      Scripts.text(
          there.at(there.site().within(Trail.Step.ALIAS, name)),
          Runs.SHELL,
          call.word(line + " " + Quoting.join(Call.texts(given), Dialect.BASH)));
    }
  }

  private static Optional<String> onLine(Arguments git, String verb) {
    String key = "alias." + verb + "=";
    return Call.texts(git.values("-c")).reversed().stream()
        .filter(setting -> setting.startsWith(key))
        .map(setting -> setting.substring(key.length()))
        .findFirst();
  }

  private static Optional<String> configured(Call call, String verb) {
    List<String> repositories = new ArrayList<>();
    String folder = call.scope().folder();
    for (int up = 0; folder != null && !folder.equals("/") && up < MAX_PARENTS; up++) {
      repositories.add(folder + "/.git/config");
      folder = PathText.parent(folder);
    }
    List<String> files = new ArrayList<>();
    call.files().firstFile(repositories).ifPresent(files::add);
    files.add(call.scope().home() + "/.gitconfig");
    files.add(call.scope().home() + "/.config/git/config");
    return files.stream()
        .filter(file -> file.startsWith("/"))
        .flatMap(file -> call.files().text(file, MAX_CONFIG_BYTES).stream())
        .flatMap(config -> Optional.ofNullable(definedIn(config, verb)).stream())
        .findFirst();
  }

  private static @Nullable String definedIn(String config, String verb) {
    String found = null;
    boolean inAliases = false;
    for (String line : config.replace("\\\n", "").lines().map(String::strip).toList()) {
      int equals = line.indexOf('=');
      if (line.startsWith("[")) {
        inAliases = line.toLowerCase(Locale.ROOT).startsWith("[alias]");
      } else if (inAliases
          && equals > 0
          && line.substring(0, equals).strip().equalsIgnoreCase(verb)) {
        found = unquoted(line.substring(equals + 1));
      }
    }
    return found;
  }

  private static String unquoted(String value) {
    StringBuilder plain = new StringBuilder();
    boolean quoted = false;
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c == '\\' && i + 1 < value.length()) {
        char escaped = value.charAt(++i);
        plain.append(escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped);
      } else if (c == '"') {
        quoted = !quoted;
      } else if (!quoted && (c == '#' || c == ';')) {
        break;
      } else {
        plain.append(c);
      }
    }
    return plain.toString().strip();
  }
}
