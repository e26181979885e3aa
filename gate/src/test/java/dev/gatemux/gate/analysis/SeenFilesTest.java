package dev.gatemux.gate.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.risk.Tier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Verdicts that turn on what lies in the working folder. */
class SeenFilesTest {
  private static final Surroundings REPOSITORY =
      Places.with(
          Map.of(
              ".git/HEAD", "ref: refs/heads/master\n",
              ".git/refs/heads/master", "1\n",
              ".git/refs/heads/loose", "2\n",
              ".git/packed-refs", "3 refs/heads/packed\n",
              "tools/git", "",
              "tools/shuf", ""));

  @ParameterizedTest
  @CsvSource({
    "git branch -M main, CAUTION",
    "git branch -M master, CAUTION",
    "git branch -M pack, CAUTION",
    "cd tools && git branch -M main, CAUTION",
    "cd tools && git branch -M loose, DESTRUCTIVE",
    "git init && git branch -M loose, DESTRUCTIVE",
    "git branch -M loose, DESTRUCTIVE",
    "git branch -M packed, DESTRUCTIVE",
    "git branch -M loose master, DESTRUCTIVE",
    "git -C elsewhere branch -M main, DESTRUCTIVE",
    "tools/gi? reset --hard, DESTRUCTIVE",
    "tools/sh* x, CAUTION"
  })
  void theFilesDecide(String line, Tier tier) {
    assertThat(Places.assess(line, REPOSITORY).tier()).isEqualTo(tier);
  }

  @Test
  void cleaningAHomeIsIrreversibleOnceItIsARepository(@TempDir Path home) throws IOException {
    Surroundings here =
        Surroundings.local(home.toString(), Variables.exactly(Map.of("HOME", home.toString())));
    assertThat(Places.assess("git clean -fdx", here).tier()).isEqualTo(Tier.DESTRUCTIVE);

    Files.createDirectory(home.resolve(".git"));
    assertThat(Places.assess("git clean -fdx", here).tier()).isEqualTo(Tier.IRREVERSIBLE);
  }
}
