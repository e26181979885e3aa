package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Catalogue;
import dev.gatemux.gate.catalogue.Rule;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Particulars;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.risk.Tier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one walk has found so far, and the work that it has left.
 *
 * <p>The allowance of work grows with the text that is read, which keeps time linear in its length
 * however loops, functions and variables multiply it.
 */
final class Ledger {
  private static final int BASE_WORK = 100_000;
  private static final int WORK_PER_CHARACTER = 12;
  private static final int CHARACTERS_PER_REPEAT = 8;
  private static final int MAX_LIKE_FINDINGS = 12;
  private static final int MAX_SUBJECT = 120;
  private static final int MAX_DETOURS = 200;

  private final Surroundings surroundings;
  private final LineFiles files;
  private final boolean review;
  private final Set<Finding> findings = new LinkedHashSet<>();
  private final Map<String, Integer> likeFindings = new HashMap<>();
  private final Map<String, Finding> raises = new LinkedHashMap<>();
  private final List<Effect> effects = new ArrayList<>();
  private final List<Invocation> invocations = new ArrayList<>();
  private final Set<Destination> destinations = new LinkedHashSet<>();
  private final Set<String> hosts = new LinkedHashSet<>();
  private final Set<String> logins = new LinkedHashSet<>();
  private final Set<String> functionsWalked = new HashSet<>();
  private final Set<String> filesRead = new HashSet<>();
  private final List<String> detours = new ArrayList<>();
  private final List<String> devices = new ArrayList<>();
  private final List<Particulars.Code> code = new ArrayList<>();
  private boolean substitutes;
  private boolean substitutesAnywhere;
  private @Nullable String doubt;
  private @Nullable String rehearsal;
  private long allowed = BASE_WORK;
  private long ample = BASE_WORK / 3;
  private long spent;

  /** With {@code review}, a script is the subject: every finding in it is kept. */
  Ledger(Surroundings surroundings, boolean review) {
    this.surroundings = surroundings;
    this.files = new LineFiles(surroundings.files());
    this.review = review;
  }

  LineFiles files() {
    return files;
  }

  boolean isReview() {
    return review;
  }

  /** The home on the machine where the line was typed; a tilde can carry it to any other. */
  @Nullable String home() {
    return surroundings.home();
  }

  /** The folder in which the line starts. */
  @Nullable String folder() {
    return surroundings.folder();
  }

  void allowFor(String text) {
    ample += text.length() / CHARACTERS_PER_REPEAT;
    allowed += (long) WORK_PER_CHARACTER * text.length();
  }

  /** A file adds to the allowance only once, however often it is run. */
  void allowForFile(String path, String text) {
    if (filesRead.add(path)) {
      allowFor(text);
    }
  }

  void spend(int work) {
    spent += work;
    if (spent > allowed) {
      throw new PastLimit("it expands to more than the limit of " + allowed + " words");
    }
  }

  /** Whether loops and functions should now be walked once rather than for each value. */
  boolean isShortOfWork() {
    return spent > ample;
  }

  /** Whether a script's function is to be walked for this call: always the first time. */
  boolean affordsCall(String function) {
    return functionsWalked.add(function) || !isShortOfWork();
  }

  static Rule rule(String id) {
    return Catalogue.builtIn()
        .rule(id)
        .orElseThrow(() -> new IllegalStateException("no rule is named " + id));
  }

  /** Records a finding at {@code at} in the site's text; {@code safer} would stand there. */
  void add(Site site, Span at, Rule rule, String subject, Supplier<@Nullable String> safer) {
    Text text = site.text();
    Tier tier = site.machine().raised() ? rule.tier().raised() : rule.tier();
    // Running a script is caution already; of its routine steps only the deletions are news.
    if (tier == Tier.CAUTION && text.inFile() && !review && !rule.id().equals("paths.tidy")) {
      return;
    }
    boolean mayBlock = site.certain() && (review || !text.inFile());
    String host = site.machine().host();
    if (site.machine().raised() && host != null) {
      raises.merge(
          host,
          remote(host, tier, text.span(at), text.lineOf(at)),
          (old, next) -> old.tier().atLeast(next.tier()) ? old : next);
    }
    if (!review
        && likeFindings.merge(rule.id() + tier + mayBlock, 1, Integer::sum) > MAX_LIKE_FINDINGS) {
      return;
    }
    Finding.Source source = text.lineOf(at);
    String command = safer.get();
    findings.add(
        new Finding(
            rule.id(),
            tier,
            message(rule, subject, review ? null : source),
            text.span(at),
            rule.explanation(),
            command == null || command.equals(at.in(text.source()))
                ? null
                : text.lineWith(at, command),
            mayBlock,
            rule.never(),
            rule.ask(),
            source));
  }

  private static String message(Rule rule, String subject, Finding.@Nullable Source source) {
    String shown = subject.lines().findFirst().orElse("");
    if (shown.length() > MAX_SUBJECT || shown.length() < subject.length()) {
      shown = shown.substring(0, Math.min(shown.length(), MAX_SUBJECT)) + "…";
    }
    String message = shown.isEmpty() ? rule.reason() : rule.reason() + ": " + shown;
    return source == null ? message : message + " (" + source.file() + ":" + source.line() + ")";
  }

  private static Finding remote(
      String host, Tier tier, Span span, Finding.@Nullable Source source) {
    Rule rule = rule("general.remote");
    String message = "Runs on " + host + ", where it is harder to undo";
    return new Finding(
        rule.id(), tier, message, span, rule.explanation(), null, false, null, null, source);
  }

  /** Keeps the line with the first command that has a dry run of its own in that form. */
  void rehearses(Site site, Span at, Supplier<@Nullable String> form) {
    String command = rehearsal == null && !site.text().inFile() ? form.get() : null;
    if (command != null) {
      rehearsal = site.text().lineWith(at, command);
    }
  }

  @Nullable String rehearsal() {
    return rehearsal;
  }

  void add(Effect effect) {
    effects.add(effect);
  }

  void add(Invocation invocation) {
    invocations.add(invocation);
  }

  void add(Particulars.Code program) {
    code.add(program);
  }

  void detour(String path) {
    if (detours.size() < MAX_DETOURS && !detours.contains(path)) {
      detours.add(path);
    }
  }

  void writesToDevice(String path) {
    devices.add(path);
  }

  /** One in an alias or a function is the user's own, unless the line has one to hand it. */
  void substitutes(Site site) {
    if (!site.text().inFile()) {
      Trail trail = site.trail();
      substitutesAnywhere = true;
      substitutes |= trail.count(Trail.Step.ALIAS) + trail.count(Trail.Step.FUNCTION) == 0;
    }
  }

  void connects(Destination destination) {
    destinations.add(destination);
    hosts.add(destination.host());
    if (destination.hostName() != null) {
      hosts.add(destination.hostName());
    }
  }

  boolean reaches(String host) {
    return hosts.contains(host);
  }

  void logsIn(String host) {
    logins.add(host);
  }

  void doubt(String why) {
    if (doubt == null) {
      doubt = why;
    }
  }

  List<Destination> destinations() {
    return List.copyOf(destinations);
  }

  Assessment close(String line) {
    List<Finding> all = new ArrayList<>(findings);
    all.addAll(raises.values());
    if (doubt != null) {
      all.addAll(Assessment.doubtful(line, doubt).findings());
    }
    // The JDK's own comparators are linked afresh in every process.
    all.sort((one, other) -> other.tier().compareTo(one.tier()));
    Tier own = all.isEmpty() ? Tier.SAFE : all.getFirst().tier();
    String session = surroundings.host();
    Tier tier = session == null ? own : own.raised();
    if (session != null && own != Tier.SAFE) {
      all.add(remote(session, tier, all.getFirst().span(), null));
    }
    return new Assessment(
        tier,
        own,
        List.copyOf(all),
        List.copyOf(effects),
        List.copyOf(invocations),
        List.copyOf(hosts),
        List.copyOf(logins),
        doubt,
        null,
        new Particulars(
            substitutes || (substitutesAnywhere && (line.contains("$(") || line.contains("`"))),
            List.copyOf(detours),
            List.copyOf(devices),
            List.copyOf(code)));
  }
}
