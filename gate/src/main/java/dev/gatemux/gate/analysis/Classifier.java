package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.link.Address;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.ShellParser;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Says what a line would do. Thread-safe, and cheap to make: rules load when first needed.
 *
 * <p>The line is parsed and walked as a shell would run it, but with every branch taken and with
 * values known only in part. Wrappers are followed to the commands inside them, each command is
 * matched against the catalogue, and what it does to a path is judged by what that path is.
 */
public final class Classifier {
  private static final int MAX_REHEARSED = 4096;
  private static final int MAX_REHEARSALS = 6;

  /** Never throws: a line that cannot be read comes back with a doubt. */
  public Assessment assess(String text, Language language, Surroundings surroundings) {
    return assess(text, language, surroundings, true);
  }

  /**
   * The same without {@link Assessment#dryRun}, which takes further walks and only a preview uses.
   */
  public Assessment assessWithoutDryRun(String text, Language language, Surroundings surroundings) {
    return assess(text, language, surroundings, false);
  }

  private static Assessment assess(
      String text, Language language, Surroundings surroundings, boolean rehearse) {
    if (language == Language.LINK) {
      return Address.assess(text);
    }
    Ledger ledger = walk(text, language, surroundings);
    Assessment assessment = ledger.close(text);
    String rehearsal = rehearse ? ledger.rehearsal() : null;
    return rehearsal == null || assessment.tier() == Tier.SAFE || text.length() > MAX_REHEARSED
        ? assessment
        : assessment.withDryRun(dryRun(rehearsal, language, surroundings));
  }

  /** Rewrites one command after another. A line with any real work left in it is no dry run. */
  private static @Nullable String dryRun(String first, Language language, Surroundings place) {
    String line = first;
    for (int round = 0; round < MAX_REHEARSALS && line != null; round++) {
      Ledger ledger = walk(line, language, place);
      if (ledger.close(line).tier() == Tier.SAFE) {
        return line;
      }
      line = ledger.rehearsal();
    }
    return null;
  }

  /** Judges a whole script, functions that it never calls included. Findings name their lines. */
  public Assessment review(String file, String script, Surroundings surroundings) {
    String shell = Objects.requireNonNullElse(Scripts.interpreter(script), Runs.SHELL);
    Dialect dialect = Objects.requireNonNull(Scripts.dialect(shell));
    Text text = Text.line(script, dialect).file(file, script, dialect, Span.all(script));
    return guarded(new Ledger(surroundings, true), text, surroundings, Classifier::reviewAll)
        .close(script);
  }

  /** The folder, variables, aliases and functions that a bash line would leave for the next. */
  public Surroundings after(String line, Surroundings surroundings) {
    Scope shell = new Scope(surroundings);
    guarded(
        new Ledger(surroundings, false),
        Text.line(line, Dialect.BASH),
        surroundings,
        (site, _) -> new Walk(site, shell).text(Call.KEYBOARD));
    return shell.left();
  }

  /** Whether a file's text names a shell in its first line, or is text that names no program. */
  public static boolean isShellScript(String text) {
    return Scripts.interpreter(text) != null;
  }

  private static void reviewAll(Site site, Scope scope) {
    new Walk(site, scope).text(Call.KEYBOARD);
    scope
        .ownFunctions()
        .forEach(
            (name, function) ->
                new Walk(site.reading(function.text()).within(Trail.Step.FUNCTION, name), scope)
                    .command(function.body(), Call.KEYBOARD));
  }

  static Ledger walk(String line, Language language, Surroundings surroundings) {
    String name = language == Language.BASH ? Runs.SHELL : language.name().toLowerCase(Locale.ROOT);
    Text text = Text.line(line, Objects.requireNonNullElse(Scripts.dialect(name), Dialect.BASH));
    return guarded(
        new Ledger(surroundings, false),
        text,
        surroundings,
        (site, scope) -> Scripts.typed(site, scope, name));
  }

  /** Whatever goes wrong, what was found until then stands, with a doubt beside it. */
  private static Ledger guarded(
      Ledger ledger, Text text, Surroundings surroundings, BiConsumer<Site, Scope> walk) {
    Site.Machine machine = new Site.Machine(surroundings.host(), surroundings.host(), false);
    try {
      if (text.source().length() > ShellParser.MAX_LENGTH) {
        throw new PastLimit(
            "it is longer than the limit of " + ShellParser.MAX_LENGTH + " characters");
      }
      ledger.allowFor(text.source());
      walk.accept(
          new Site(ledger, text, machine, false, true, Map.of(), Trail.START),
          new Scope(surroundings));
    } catch (PastLimit limit) {
      ledger.doubt("This line was not read to its end: " + limit.getMessage());
    } catch (StackOverflowError e) {
      ledger.doubt("This line was not read to its end: it is nested past the limit of the stack");
    } catch (RuntimeException e) {
      ledger.doubt("The gate failed while reading this line: " + e);
    }
    return ledger;
  }
}
