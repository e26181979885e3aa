package dev.gatemux.dist.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.audit.Secrets;
import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.backup.Plan;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.risk.Language;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A dump repeats its line's password, which the backup's own row must not show. */
class BackupSecretsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "PGPASSWORD=hunter2 psql shop -c 'drop table t'",
        "PGPASSWORD='a hunter2' dropdb shop",
        "psql postgres://ada:hunter2@db/shop -c 'drop table t'",
        "mysql -uada -phunter2 shop -e 'drop table t'",
        "mysql --password='a hunter2' shop -e 'drop table t'",
        "mysql -p'a hunter2' shop -e 'drop table t'",
        "kubectl --token hunter2 delete pod web"
      })
  void theRowOfADumpIsMasked(String line) {
    Surroundings where = Surroundings.remote("db");
    Request request = Request.of(line, Language.BASH, Author.TYPED, where);
    String dump =
        Plan.of(request, new Classifier().assess(line, Language.BASH, where))
            .orElseThrow()
            .command();
    assertThat(dump).contains("hunter2");
    assertThat(Secrets.mask(dump)).doesNotContain("hunter2");
  }
}
