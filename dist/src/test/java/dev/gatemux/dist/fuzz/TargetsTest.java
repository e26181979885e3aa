package dev.gatemux.dist.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Keeps the fuzz targets working between the times that they are fuzzed. */
class TargetsTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @EnumSource
  void passesItsSeedsAndAcceptsMost(Target target) {
    List<byte[]> seeds = target.seeds();
    long accepted = seeds.stream().filter(seed -> check(target, seed)).count();
    assertThat(accepted).isGreaterThan(seeds.size() / 2);
  }

  private boolean check(Target target, byte[] input) {
    try {
      return target.check(input, scratch);
    } catch (IOException | RuntimeException | AssertionError e) {
      throw new AssertionError("on " + new String(input, UTF_8), e);
    }
  }
}
