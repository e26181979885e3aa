package dev.gatemux.gate.backup;

import dev.gatemux.gate.options.Glob;
import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.risk.Target;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the line for a backup that only the pane's own shell can run. */
final class TypedPlan {
  /** A terminal that gathers lines holds 4 KB. */
  private static final int LONGEST_LINE = 3000;

  private static final Set<Language> SHELLS = Set.of(Language.BASH, Language.ZSH, Language.FISH);
  private static final Set<String> ONLY_CREATE = Set.of("mkdir", "touch", "mkfifo", "mktemp");

  /** For a container, or another user's shell. */
  private static final String UNNAMED_HOST = "the shell in which it was made";

  private final Request request;
  private final Assessment assessment;
  private final Script script = new Script();
  private final List<Span> covered = new ArrayList<>();
  private final @Nullable String session;
  private @Nullable String host;

  /** The start of the line's own ssh command, if that is where the damage is done. */
  private List<String> ssh = List.of();

  private boolean unseen;

  TypedPlan(Request request, Assessment assessment) {
    this.request = request;
    this.assessment = assessment;
    session = request.surroundings().host();
    host = session;
  }

  Optional<Plan> make() {
    if (!SHELLS.contains(request.language()) || request.text().strip().contains("\n")) {
      return Optional.empty();
    }
    findSsh();
    boolean inSight = host == null && request.surroundings().folder() != null;
    for (Invocation command : assessment.invocations()) {
      if (Objects.equals(command.host(), host)) {
        addDumps(command, inSight);
      }
    }
    if (inSight && !script.hasDumps()) {
      return Optional.empty();
    }
    assessment.effects().stream().filter(this::loses).forEach(this::add);
    if (script.isEmpty()) {
      return Optional.empty();
    }
    assessment.effects().stream().filter(Effect.Moves.class::isInstance).forEach(this::add);
    return plan(inSight);
  }

  private Optional<Plan> plan(boolean inSight) {
    String id = Backups.newId();
    List<String> sh = List.of("sh", "-c", script.saving(id));
    List<String> words = new ArrayList<>(ssh);
    words.addAll(ssh.isEmpty() ? sh : List.of(Quoting.join(sh, Dialect.BASH)));
    String line = Quoting.join(words, Losses.dialect(request));
    String restore = Quoting.join(List.of("sh", "-c", script.restoring(id)), Dialect.BASH);
    String where = inSight ? null : Objects.requireNonNullElse(host, UNNAMED_HOST);
    var elsewhere = new Backup.Elsewhere(where, reach(), restore);
    boolean whole = !unseen && Plan.covers(covered, assessment);
    return line.length() > LONGEST_LINE
        ? Optional.empty()
        : Optional.of(new Plan.Typed(line, whole, id, script.holds(), elsewhere));
  }

  private void findSsh() {
    for (Invocation inner : assessment.invocations()) {
      for (Invocation outer : assessment.invocations()) {
        String far = inner.host();
        if (ssh.isEmpty()
            && far != null
            && !far.equals(session)
            && Objects.equals(outer.host(), session)) {
          ssh = upToHost(outer.argv(), far);
          host = ssh.isEmpty() ? session : far;
        }
      }
    }
  }

  /** The words of an ssh command before its remote command; none for any other program. */
  private static List<String> upToHost(List<String> argv, String host) {
    boolean isSsh = !argv.isEmpty() && ("/" + argv.getFirst()).endsWith("/ssh");
    for (int at = 1; isSsh && at < argv.size(); at++) {
      if (("@" + argv.get(at)).endsWith("@" + host)) {
        int end = at + 1;
        boolean moreOptions = end < argv.size() && argv.get(end).startsWith("-");
        return moreOptions ? List.of() : argv.subList(0, end);
      }
    }
    return List.of();
  }

  /** How this machine can run a line on the host later on. */
  private String reach() {
    List<Destination> hops = request.hosts();
    if (hops.isEmpty() && session == null) {
      return reach(ssh, request.surroundings().folder());
    }
    if (hops.size() == 1 && ssh.isEmpty()) {
      Destination hop = hops.getFirst();
      return reach(upToHost(hop.argv(), hop.name()), hop.folder());
    }
    return "";
  }

  private static String reach(List<String> ssh, @Nullable String folder) {
    return ssh.isEmpty() || folder == null
        ? ""
        : "cd " + Quoting.quote(folder, Dialect.BASH) + "; " + Quoting.join(ssh, Dialect.BASH);
  }

  private void addDumps(Invocation command, boolean inSight) {
    List<Script.Dump> dumps = Dumps.of(command, assessment, !inSight);
    dumps.forEach(script::add);
    Optional<String> database = inSight ? Optional.empty() : Losses.sqliteFile(command, assessment);
    if (database.isPresent()) {
      script.addPath(database.get(), false, true);
      Losses.SQLITE_SIDE_FILES.forEach(side -> script.addPath(database.get() + side, false, false));
    }
    if (!dumps.isEmpty() || database.isPresent()) {
      covered.add(command.span());
    }
  }

  private boolean loses(Effect effect) {
    return Losses.loses(effect)
        && !(effect instanceof Effect.Writes
            && assessment.invocations().stream()
                .anyMatch(
                    c -> c.span().equals(effect.span()) && ONLY_CREATE.contains(c.program())));
  }

  private void add(Effect effect) {
    Target target = effect.target();
    String path = target.path();
    // Only the plain wildcards mean the same to sh as to the user's shell.
    boolean exotic =
        target.glob()
            && (path.contains("**")
                || path.replaceAll(Script.WILDCARD, "").matches(".*[\\[(\\\\].*"));
    Optional<String> searched = Losses.searched(effect, assessment);
    if (Objects.equals(target.host(), host) && searched.isPresent()) {
      script.addPath(searched.get(), Glob.isPattern(searched.get()), true);
      covered.add(effect.span());
    } else if (!Objects.equals(target.host(), host) || !target.known() || exotic) {
      unseen = true;
    } else {
      boolean itself = effect instanceof Effect.Deletes || effect instanceof Effect.Moves;
      script.addPath(path, target.glob(), !itself);
      covered.add(effect.span());
    }
  }
}
