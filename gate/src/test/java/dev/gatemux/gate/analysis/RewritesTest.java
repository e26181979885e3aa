package dev.gatemux.gate.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Native dry runs and safer alternatives: the line again, for its actual arguments. */
class RewritesTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          rsync -aq --delete 'my site/' web:/srv/ => rsync -a --delete 'my site/' web:/srv/ --dry-run --itemize-changes
          rsync -a -- -odd/ out/ => rsync -a --dry-run --itemize-changes -- -odd/ out/
          git -C site clean -fdq => git -C site clean -f -d --dry-run
          git push -f origin main => git push -f origin main --dry-run
          kubectl -n shop delete pod web => kubectl -n shop delete pod web --dry-run=server
          cat app.yaml | kubectl apply -f - => cat app.yaml | kubectl apply -f - --dry-run=server
          kubectl apply <app.yaml -f - => kubectl apply -f - --dry-run=server <app.yaml
          helm upgrade web ./chart --set a=b => helm upgrade web ./chart --set a=b --dry-run
          terraform -chdir=prod destroy -auto-approve -var x=1 => terraform -chdir=prod plan -var x=1 -destroy
          tofu apply -target=a.b => tofu plan -target=a.b
          terraform apply saved.plan => terraform show saved.plan
          terraform state rm a.b => terraform state rm -dry-run a.b
          pulumi up -y => pulumi preview
          ansible-playbook -i prod site.yml => ansible-playbook -i prod site.yml --check --diff
          sudo apt-get purge -y nginx => sudo apt-get purge -y nginx --simulate
          dnf -y remove httpd => dnf remove httpd --assumeno
          aws s3 rm s3://b/k --recursive => aws s3 rm s3://b/k --recursive --dryrun
          aws ec2 terminate-instances --instance-ids i-1 => aws ec2 terminate-instances --instance-ids i-1 --dry-run
          make -C app clean => make -C app clean --dry-run
          find . -name '*.o' -delete => find . -name '*.o' -print
          find . -name '*.o' -exec rm -f {} + => find . -name '*.o' -print
          docker compose down -v => docker compose down -v --dry-run
          rclone sync a remote:b => rclone sync a remote:b --dry-run
          cd app && make install && git clean -f => cd app && make install --dry-run && git clean -f --dry-run
          ssh web 'sudo apt remove nginx' => ssh web 'sudo apt remove nginx --simulate'
          git clean -f && rm -r build => none
          make clean > existing.txt => none
          git clean -n => none
          git reset --hard => none
          kubectl exec web -- rm x => none
          mage clean => none
          """)
  void loadsADryRunOnlyIfNothingRealIsLeft(String line, String dryRun) {
    assertThat(Objects.requireNonNullElse(Places.assess(line).dryRun(), "none")).isEqualTo(dryRun);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          ls && sudo rm -rf 'a b' -- -c; pwd => ls && sudo mv -v -- 'a b' -c "$(mktemp -d)"; pwd
          rm 2>/dev/null -r build => mv -v -- build "$(mktemp -d)" 2>/dev/null
          git -C 'my repo' checkout -- a.c => git -C 'my repo' stash push -- a.c
          git --git-dir=x checkout -- a.c => git --git-dir=x stash push -- a.c
          git push -fu origin "$(git branch --show-current)" => git push -u origin "$(git branch --show-current)" --force-with-lease
          rsync -a --delete -- -odd/ out/ => rsync --dry-run --itemize-changes -a --delete -- -odd/ out/
          git restore 'my dir'/{*.c,*.h} => git stash push -- 'my dir/'*.c 'my dir/'*.h
          git restore {a,b}"$(date)" => none
          mv -f project/app.py existing.txt => mv -b -f project/app.py existing.txt
          bash -c 'git reset --hard "a b"' => bash -c 'git reset "a b" --keep'
          docker exec web rm -r /data => docker exec web sh -c 'mv -v -- "$@" "$(mktemp -d)"' sh /data
          docker exec web sh -c 'rm x' => docker exec web sh -c 'mv -v -- x "$(mktemp -d)"'
          ssh web git reset --hard => ssh web 'git reset --keep'
          git push -f origin +main => git push -f origin +main --dry-run
          git -c alias.undo='reset --hard' undo => none
          su --command='git reset --hard' => none
          http DELETE :9200/orders => none
          rm -rf . => none
          ls | xargs rm => none
          """)
  void offersASaferLineForTheseArguments(String line, String safer) {
    assertThat(safer(line, Language.BASH)).isEqualTo(safer);
  }

  /** The shell itself says what the words of the alternative are. */
  @ParameterizedTest
  @EnumSource(names = {"BASH", "ZSH", "FISH"})
  void quotesForEachShell(Language language, @TempDir Path folder) throws Exception {
    Path shell = Programs.require(language.name().toLowerCase(Locale.ROOT));
    Path bin = Files.createDirectory(folder.resolve("bin"));
    Files.writeString(bin.resolve("git"), "#!/bin/sh\nprintf '[%s]' \"$@\"\n");
    assertThat(bin.resolve("git").toFile().setExecutable(true)).isTrue();
    String names = "\"it's\"{1,2} 'a $b'{1,2} back\\\\slash{1,2}";
    String nested = "sh -c \"git restore 'x y' \\\"it's\\\"\"";
    assertThat(run(shell, safer("git restore " + names, language), folder))
        .isEqualTo("[stash][push][--][it's1][it's2][a $b1][a $b2][back\\slash1][back\\slash2]");
    assertThat(run(shell, safer(nested, language), folder))
        .isEqualTo("[stash][push][--][x y][it's]");

    Path odd = Files.createFile(folder.resolve("-odd name"));
    run(shell, safer("rm -- '-odd name'", language), folder);
    assertThat(odd).doesNotExist();
    try (Stream<Path> all = Files.walk(folder)) {
      assertThat(all).anyMatch(path -> path.endsWith("-odd name"));
    }
  }

  private static String safer(String line, Language language) {
    return new Classifier()
        .assess(line, language, Places.EXAMPLES).findings().stream()
            .map(Finding::safer)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("none");
  }

  private static String run(Path shell, String line, Path folder) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(shell.toString(), "-c", line).directory(folder.toFile());
    builder.environment().clear();
    builder.environment().put("PATH", folder.resolve("bin") + ":/usr/bin:/bin");
    List.of("HOME", "TMPDIR").forEach(name -> builder.environment().put(name, folder.toString()));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(line).isZero();
    return output;
  }
}
