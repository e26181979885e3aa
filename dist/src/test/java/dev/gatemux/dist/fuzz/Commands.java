package dev.gatemux.dist.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.agents.runbook.Forecast;
import dev.gatemux.agents.runbook.Runbook;
import dev.gatemux.agents.runbook.Step;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.languages.sql.SqlDialect;
import dev.gatemux.gate.languages.sql.SqlReader;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.passage.Recorder;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.FileView;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.util.List;
import java.util.Map;

/** Targets for text that the gate judges. This gate only decides, and sees no files. */
final class Commands {
  private static final Gate GATE = new Gate(Settings.defaults(), HostNames.LITERAL, Recorder.NONE);

  private static final Surroundings PLACE =
      new Surroundings(
          "/nowhere/ada/shop",
          "/nowhere/ada",
          Variables.exactly(Map.of("HOME", "/nowhere/ada", "A", "a b", "N", "3")),
          Map.of("ll", "ls -l "),
          Map.of("f", "rm \"$@\""),
          FileView.NONE,
          null);

  private Commands() {}

  static boolean shell(byte[] input) {
    String text = new String(input, UTF_8);
    judge(text, Language.ZSH, Author.TYPED, Surroundings.remote("db1"));
    judge(text, Language.FISH, Author.TYPED, Surroundings.UNKNOWN);
    return judge(text, Language.BASH, Author.AGENT, PLACE).assessment().doubt() == null;
  }

  /** At the prompts of databases and their kin, and as each client's argument. */
  static boolean sql(byte[] input) {
    String text = new String(input, UTF_8);
    for (SqlDialect dialect : SqlDialect.values()) {
      var _ = new SqlReader(dialect).isComplete(text);
    }
    for (String client : List.of("psql -c ", "mysql -e ", "sqlite3 a.db ", "sqlcmd -Q ")) {
      judge(client + Quoting.join(List.of(text), Dialect.BASH), Language.BASH, Author.TYPED, PLACE);
    }
    judge(text, Language.REDIS, Author.TYPED, PLACE);
    judge(text, Language.SFTP, Author.TYPED, PLACE);
    return judge(text, Language.SQL, Author.TYPED, PLACE).assessment().doubt() == null;
  }

  static boolean runbook(byte[] input) {
    Runbook runbook;
    try {
      runbook = Runbook.parse(new String(input, UTF_8), "book.md");
    } catch (Runbook.Unfit refused) {
      return false;
    }
    Forecast forecast =
        new Forecast((text, place, _) -> judge(text, Language.BASH, Author.RUNBOOK, place), PLACE);
    for (Step step : runbook.steps()) {
      var _ = step.placeholders();
      List<Forecast.Batch> batches = forecast.next(step, 0).batches();
      assertThat(batches.stream().flatMap(batch -> batch.commands().stream()).toList())
          .as("what is judged")
          .isEqualTo(step.commands());
      for (Forecast.Batch batch : batches) {
        assertThat(batch.guilty()).isIn(batch.commands());
        for (Finding finding : batch.decision().assessment().findings()) {
          assertThat(batch.lineOf(finding)).isGreaterThanOrEqualTo(step.line());
        }
      }
    }
    return true;
  }

  private static Decision judge(String text, Language language, Author author, Surroundings place) {
    Decision decision = GATE.decide(Request.of(text, language, author, place));
    String doubt = decision.assessment().doubt();
    if (doubt != null) {
      if (doubt.contains("failed while")
          && doubt.contains("java.")
          && !text.contains("failed while")) {
        throw new AssertionError(language + ": " + doubt);
      }
      assertThat(decision.verdict()).as(doubt).isNotEqualTo(Verdict.RUN);
    }
    for (Finding finding : decision.assessment().findings()) {
      // Dialogs cut the line at these places.
      var _ = finding.span().in(text);
    }
    return decision;
  }
}
