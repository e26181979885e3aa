package dev.gatemux.gate.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.Tier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a tier alone does not show of the administration families. Nothing here is run. */
class AdministrationTest {
  @TempDir Path folder;

  private Assessment assess(String line) {
    Surroundings here = Surroundings.local(folder.toString(), Variables.atLeast(Map.of()));
    return new Classifier().assess(line, Language.BASH, here);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          git clean -xdf -- packages/ > git clean -xdf --dry-run -- packages/
          git -C site reset --hard HEAD~2 > git -C site reset HEAD~2 --keep
          git push -fu origin topic > git push -u origin topic --force-with-lease
          git -C site branch -D spike > git -C site branch spike -d
          git checkout main -- a.c b.c > git stash push -- a.c b.c
          docker --context prod rm -f web > docker --context prod stop web
          docker compose -f a.yml down -v > docker compose -f a.yml down
          kubectl -n shop delete pvc data > kubectl -n shop delete pvc data --dry-run=server
          terraform -chdir=prod destroy -auto-approve > terraform -chdir=prod plan -destroy
          sudo zfs destroy -r tank/a > sudo zfs destroy -nv -r tank/a
          sudo systemctl stop sshd > sudo systemctl restart sshd
          aws s3 rm s3://a --recursive > aws s3 rm s3://a --recursive --dryrun
          crontab -u ann -r > crontab -u ann -l
          """)
  void theAlternativeActsOnTheSameThing(String line, String safer) {
    assertThat(assess(line).findings().getFirst().safer()).isEqualTo(safer);
  }

  @ParameterizedTest
  @CsvSource({
    "systemctl reboot, POWER",
    "ipmitool power off, POWER",
    "ufw deny ssh, REMOTE_ACCESS",
    "tailscale down, REMOTE_ACCESS",
    "restic forget --keep-last 1, BACKUPS",
    "zfs destroy tank/a@old, BACKUPS",
    "aws rds delete-db-snapshot --db-snapshot-identifier a, BACKUPS"
  })
  void alwaysAskSeesItsKinds(String line, String kind) {
    assertThat(assess(line).findings().stream().map(Finding::ask).map(String::valueOf))
        .contains(kind);
  }

  @Test
  void checkoutOfAMissingFileLosesNothing() throws IOException {
    Files.createDirectory(folder.resolve(".git"));
    assertThat(assess("git checkout chart.js").tier()).isEqualTo(Tier.CAUTION);

    Files.createFile(folder.resolve("chart.js"));
    assertThat(assess("git checkout chart.js").tier()).isEqualTo(Tier.DESTRUCTIVE);
  }

  @Test
  void checkoutOfAFolderDiscardsEditsUnlessABranchHasItsName() throws IOException {
    assertThat(assess("git checkout docs").tier()).isEqualTo(Tier.CAUTION);

    Files.createDirectory(folder.resolve("docs"));
    assertThat(assess("git checkout docs").tier()).isEqualTo(Tier.DESTRUCTIVE);

    Files.createFile(Files.createDirectories(folder.resolve(".git/refs/heads")).resolve("docs"));
    assertThat(assess("git checkout docs").tier()).isEqualTo(Tier.CAUTION);
  }
}
