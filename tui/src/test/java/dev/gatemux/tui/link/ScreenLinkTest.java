package dev.gatemux.tui.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.vt.Terminal;
import org.junit.jupiter.api.Test;

class ScreenLinkTest {
  private final Terminal terminal = new Terminal(20, 3, 10);

  @Test
  void theSentenceAroundAnAddressIsLeftOut() {
    terminal.feed("[a](http://a.test/b_(c)), <http://[::1]/>. 'ftp://d'");
    assertThat(ScreenLink.on(terminal))
        .extracting(ScreenLink::address)
        .containsExactly("http://a.test/b_(c)", "http://[::1]/", "ftp://d");
  }

  @Test
  void anAddressThatBeginsInTheScrollbackIsWhole() {
    String address = "https://a.test/" + "x".repeat(50);
    terminal.feed("http://gone.test " + address);
    assertThat(ScreenLink.on(terminal)).extracting(ScreenLink::address).containsExactly(address);
  }

  @Test
  void aClickCountsCellsNotCharacters() {
    terminal.feed("日本 \033]8;;http://a.test\007語\033]8;;\007!");
    assertThat(ScreenLink.at(terminal, 4, 0)).isEmpty();
    assertThat(ScreenLink.at(terminal, 6, 0)).contains(new ScreenLink("http://a.test", "語", 5, 6));
    assertThat(ScreenLink.at(terminal, 7, 0)).isEmpty();
  }
}
