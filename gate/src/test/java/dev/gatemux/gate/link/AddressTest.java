package dev.gatemux.gate.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          https://a.test/x?q=@b#c | a.test | https://a.test/x?q=@b#c |
          HTTP://A.test:8080 | a.test | http://a.test:8080 |
          http://[::1]:80/ | [::1] | http://[::1]:80/ |
          https:///a.test | a.test | https://a.test |
          https://bank.test:x@y@evil.test/ | evil.test | https://bank.test:x@y@evil.test/ | user name
          https://evil.test\\@bank.test/ | evil.test | https://evil.test/@bank.test/ | backslash
          https://аpple.test/ | xn--pple-43d.test | https://xn--pple-43d.test/ | punycode
          https://xn--pple-43d.test | xn--pple-43d.test | https://xn--pple-43d.test | аpple.test
          https://аррӏе.test/ | xn--80ak6aa92e.test | https://xn--80ak6aa92e.test/ | punycode
          https://xn--80ak6aa92e.test | xn--80ak6aa92e.test | https://xn--80ak6aa92e.test | аррӏе.test
          https://%65vil.test | evil.test | https://evil.test | disguised
          https://bank。evil.test | bank.evil.test | https://bank.evil.test | disguised
          http://2130706433/ | 127.0.0.1 | http://127.0.0.1/ | disguised
          http://0x7f.1/ | 127.0.0.1 | http://127.0.0.1/ | disguised
          """)
  void theHostThatIsShownIsTheOneOpened(String given, String host, String target, String trick) {
    Web web = (Web) Address.of(given);
    assertThat(web.host()).isEqualTo(host);
    assertThat(web.target()).isEqualTo(target);
    if (trick == null) {
      assertThat(web.tricks()).isEmpty();
    } else {
      assertThat(web.tricks()).singleElement().asString().contains(trick);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "JavaScript:alert(1), javascript:",
    "ssh://a.test, ssh:",
    "--help, no scheme",
    "https://, host",
    "https://a.test%2f@/, host",
    "https://a%2fb.test, host",
    "https://a.test:x/, port",
    "http://1.2.3.256, host",
    "https://a.test/\033x, control",
    "file:notes, full path"
  })
  void theRestIsRefusedWithItsCause(String given, String cause) {
    assertThat(((Address.Refused) Address.of(given)).why()).contains(cause);
  }

  @Test
  void aFileHasAFolder() {
    assertThat(Address.of("file://box/a%20b/c+d"))
        .isEqualTo(new Address.File("box", "/a b", "c+d"));
    assertThat(Address.of("file:///c")).isEqualTo(new Address.File("", "/", "c"));
  }

  @Test
  void textThatDiffersIsPointedOut() {
    Web web = (Web) Address.of("https://a.test/x");
    assertThat(web.against("a.test/x")).isEmpty();
    assertThat(web.against("the docs"))
        .containsExactly("The link's text differs from its address.");
    assertThat(web.against("https://b.test").getFirst()).contains("names b.test", "to a.test");
  }

  @Test
  void aTargetReadsAsItself() {
    List<String> parts =
        List.of("a", ".", "@", "\\", "/", ":", "1", "%2e", "%", "а", "[", "]", "#");
    Random random = new Random(8);
    int read = 0;
    for (int round = 0; round < 5000; round++) {
      StringBuilder given = new StringBuilder("https:");
      random.ints(6, 0, parts.size()).forEach(part -> given.append(parts.get(part)));
      if (Address.of(given.toString()) instanceof Web web) {
        read++;
        assertThat(((Web) Address.of(web.target())).target()).isEqualTo(web.target());
      }
    }
    assertThat(read).isGreaterThan(500);
  }
}
