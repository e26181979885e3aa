package dev.gatemux.dist.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GlobalFlagsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-L work -f conf ls -F x",
        "-Lwork -fconf ls -F x",
        "-2 -uL work -f conf -- ls -F x"
      })
  void flagsAreReadAsTmuxReadsThem(String line) throws Exception {
    assertThat(GlobalFlags.parse(List.of(line.split(" "))))
        .isEqualTo(new GlobalFlags(null, "work", "conf", List.of("ls", "-F", "x")));
  }

  @Test
  void aMissingValueIsNamed() {
    assertThatThrownBy(() -> GlobalFlags.parse(List.of("-S"))).hasMessageContaining("-S needs");
  }
}
