package dev.gatemux.gate.backup;

import dev.gatemux.gate.catalogue.Catalogue;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.preview.GitCall;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.gate.shell.Dialect;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What both kinds of plan ask about a line. */
final class Losses {
  static final List<String> SQLITE_SIDE_FILES = List.of("-wal", "-shm", "-journal");

  private Losses() {}

  static boolean loses(Effect effect) {
    return switch (effect) {
      case Effect.Deletes _,
          Effect.Mirrors _,
          Effect.Overwrites _,
          Effect.Writes _,
          Effect.ChangesMode _ ->
          !effect.target().path().startsWith("/dev/")
              || effect.target().path().startsWith("/dev/shm/");
      case Effect.Moves _, Effect.Reads _, Effect.Uploads _ -> false;
    };
  }

  /** The folder in which a find on the line looks for this effect's files, if one does. */
  static Optional<String> searched(Effect effect, Assessment assessment) {
    if (assessment.invocations().stream().noneMatch(c -> c.program().matches("g?find|bfs"))) {
      return Optional.empty();
    }
    String path = effect.target().path();
    String root = path.replaceFirst("(?s)(^|/)(\\*\\*?$|" + Pattern.quote(Arg.UNSEEN) + "/.*)", "");
    return root.equals(path) || PathText.hasUnseen(root)
        ? Optional.empty()
        : Optional.of(!root.isEmpty() ? root : path.startsWith("/") ? "/" : ".");
  }

  /** Whether the line has a finding about SQL, at least of this tier. */
  static boolean changesTables(Assessment assessment, Tier tier) {
    return assessment.findings().stream()
        .anyMatch(finding -> finding.rule().startsWith("sql.") && finding.tier().atLeast(tier));
  }

  /** The database that this command would change, if it is sqlite3. */
  static Optional<String> sqliteFile(Invocation command, Assessment assessment) {
    if (!List.of("sqlite3", "sqlite", "litecli").contains(command.program())
        || !changesTables(assessment, Tier.CAUTION)) {
      return Optional.empty();
    }
    return arguments(command).operands().stream()
        .findFirst()
        .filter(file -> file.known() && !file.text().equals(":memory:"))
        .map(file -> file.text().replaceFirst("^file:([^?]*).*", "$1"))
        .map(file -> PathText.resolve(command.folder(), file));
  }

  /** The command's words, sorted as the catalogue says that its program reads them. */
  static Arguments arguments(Invocation command) {
    return arguments(command, command.program());
  }

  static Arguments arguments(Invocation command, String asProgram) {
    return Catalogue.builtIn()
        .tools(asProgram)
        .getFirst()
        .syntax()
        .read(command.argv().stream().map(GitCall::word).toList());
  }

  static Dialect dialect(Request request) {
    return switch (request.language()) {
      case ZSH -> Dialect.ZSH;
      case FISH -> Dialect.FISH;
      default -> Dialect.BASH;
    };
  }
}
