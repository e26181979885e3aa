package dev.gatemux.gate.policy;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
  @ParameterizedTest
  @CsvSource({
    "prod-*, PROD-1, true",
    "prod-*, prod-, true",
    "prod-*, my-prod-1, false",
    "*-db-*, a-db-db-1, true",
    "web?, web1, true",
    "web?, web10, false",
    "web[1-3], web2, true",
    "web[!1-3], web2, false",
    "[[]a]:*, [a]:22, true",
    "a.b, axb, false"
  })
  void matches(String pattern, String name, boolean expected) {
    assertThat(new Glob(pattern).matches(name)).isEqualTo(expected);
  }

  @Test
  @Timeout(10)
  void manyStarsDoNotExplode() {
    assertThat(new Glob("*a".repeat(40) + "b").matches("a".repeat(10_000))).isFalse();
  }
}
