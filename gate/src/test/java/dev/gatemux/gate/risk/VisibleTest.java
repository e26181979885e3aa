package dev.gatemux.gate.risk;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class VisibleTest {
  @Test
  void spellsOutWhatWouldSteerOrHide() {
    String hidden = new String(new int[] {0x202E, 0x200B, 0x9B, 0xA0, 0xE0041}, 0, 5);
    assertThat(Visible.text("\033[2J\n\177" + hidden))
        .isEqualTo("^[[2J^J^?<U+202E><U+200B><U+009B><U+00A0><U+E0041>");
  }

  @Test
  void leavesOrdinaryTextAlone() {
    assertThat(Visible.text("größe 日本 🙂")).isEqualTo("größe 日本 🙂");
  }
}
