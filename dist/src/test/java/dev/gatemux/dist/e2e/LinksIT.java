package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Links, from the screen through the gate to a browser that only notes its arguments. */
class LinksIT extends EndToEnd {
  private static final String ASKS = "Open this link?";

  private Path opened;

  @BeforeEach
  void installBrowser() throws IOException {
    opened = user.root.resolve("opened");
    Path browser = user.root.resolve("my browser");
    Files.writeString(browser, "#!/bin/sh\nprintf '%s\\n' \"$#\" \"$@\" >> '" + opened + "'\n");
    assertThat(browser.toFile().setExecutable(true)).isTrue();
    user.environment.put("BROWSER", browser.toString());
  }

  @Test
  void aWrappedAddressIsOpenedAsOneArgumentAndAsksEveryTime() throws IOException {
    String address =
        "https://me:hunter2pw@a.test/$(id);x/" + "long/".repeat(20) + "?token=s3cr3tv4lue";
    Screen screen = showing("(see " + address + ").");
    pick(screen, "").awaitText(ASKS, "Host     a.test", "only a user name").answer(ASKS, "y");
    eventually().untilAsserted(() -> assertThat(opened).exists().hasContent("1\n" + address));
    pick(screen, "").answer(ASKS, "\r").awaitGone(ASKS);
    awaitRows("confirmed", "declined");
    assertThat(user.ok("audit", "--json")).doesNotContain("hunter2pw", "s3cr3tv4lue");
    assertThat(opened).hasContent("1\n" + address);
  }

  @Test
  void aClickShowsWhereTheTextReallyLeads() throws IOException {
    Screen screen = showing(link("https://аpple.test/", "https://apple.test"));
    screen.type("\033[<0;5;2M\033[<0;5;2m");
    screen.awaitText("xn--pple-43d.test", "punycode", "names apple.test").answer(ASKS, "y");
    eventually()
        .untilAsserted(
            () -> assertThat(opened).exists().hasContent("1\nhttps://xn--pple-43d.test/"));
  }

  @Test
  void filesOtherSchemesNeverAllowedAndDryRunOpenNothing() throws IOException {
    user.config("never = [\"evil.test\"]\n");
    Screen screen =
        showing(
            link("file:///srv/a%20b/run.sh", "run")
                + " ssh://b.test http://%65vil.test http://ok.test");
    pick(screen, "run").answer("Folder   /srv/a b", "\r").awaitGone("Folder");
    pick(screen, "ssh").answer("The scheme ssh: is refused", "y").awaitGone("refused");
    pick(screen, "vil").answer("Never allowed", "y").awaitGone("refused");
    user.ok("dry-run", "on");
    pick(screen, "ok.test").awaitText("link: http://ok.test");
    awaitRows("ran", "blocked", "blocked", "dry-run");
    assertThat(opened).doesNotExist();
  }

  @Test
  void aPackDeniesALink() throws IOException {
    Path packs = Files.createDirectories(user.root.resolve("config/gatemux/packs"));
    Files.writeString(
        packs.resolve("web.toml"),
        "name = \"web\"\nforce = true\ndeny = [\"link: *evil.test*\"]\n");
    pick(showing("https://EVIL.test/x"), "").answer("The pack web denies", "y");
    awaitRows("blocked");
    assertThat(opened).doesNotExist();
  }

  @Test
  void withNoBrowserApprovalCopies() throws IOException {
    user.environment.remove("BROWSER");
    user.environment.put("SSH_TTY", "/dev/null");
    pick(showing("https://a.test/x"), "").answer("Copy the address", "y").awaitText("Copied");
    assertThat(user.ok("show-buffer")).isEqualTo("https://a.test/x");
  }

  private Screen showing(String output) throws IOException {
    Files.writeString(user.home.resolve("output"), output + "\n");
    user.rc("cat ~/output");
    return user.open().awaitText(PROMPT);
  }

  private static Screen pick(Screen screen, String filter) {
    return screen.type(PREFIX + "U").awaitText("Enter choose").type(filter + "\r");
  }

  private static String link(String address, String text) {
    return "\033]8;;" + address + "\033\\" + text + "\033]8;;\033\\";
  }

  private void awaitRows(String... outcomes) {
    eventually().untilAsserted(() -> assertThat(outcomes()).containsExactly(outcomes));
  }

  private List<String> outcomes() {
    return user.audit().stream()
        .filter(row -> row.get("command").asText().startsWith("link:"))
        .map(row -> row.get("outcome").asText())
        .toList();
  }
}
