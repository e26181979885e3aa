package dev.gatemux.dist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.PackFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Packs from the command line. No command that is checked here is ever run. */
class PackCommandTest {
  private record Result(int code, String out, String err) {}

  @TempDir Path home;
  private Folders folders;

  @BeforeEach
  void injectTheSystemFolder() throws IOException {
    int me = (Integer) Files.getAttribute(home, "unix:uid");
    folders = Folders.of(Map.of("HOME", home.toString())).withSystem(home.resolve("etc"), me);
  }

  private Result run(String... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var in = InputStream.nullInputStream();
    int code = Cli.run(args, new Console(Map.of(), () -> folders, home, in, out, err));
    return new Result(code, out.toString(UTF_8), err.toString(UTF_8));
  }

  private String ok(String... args) {
    Result result = run(args);
    assertThat(result.code()).as("%s", result).isZero();
    return result.out();
  }

  private int verdict(String line) {
    return run("check", "--", line).code();
  }

  private void write(Path file, String text) throws IOException {
    var mode = PosixFilePermissions.fromString("rwxr-xr-x");
    Files.createDirectories(file.getParent(), PosixFilePermissions.asFileAttribute(mode));
    Files.setPosixFilePermissions(Files.writeString(file, text), mode);
  }

  private Result importing(String text) throws IOException {
    write(home.resolve("in.toml"), text);
    return run("pack", "import", "in.toml");
  }

  @Test
  void aPackIsImportedExportedAndRemovedAndEachChangeIsARow() throws IOException {
    String pack = "# ours\nname = 'Team A'\nforce = true\ndeny = ['acme ship']\n";
    assertThat(importing(pack).out()).contains("tightens", "+ forced deny \"acme ship\"");
    assertThat(verdict("ssh web sudo acme -v ship")).isEqualTo(20);
    assertThat(ok("pack", "list")).contains("Team A", "Team-A.toml");
    assertThat(ok("pack", "export", "team a")).isEqualTo(pack);
    ok("pack", "export", "Team A", "copy.toml");
    assertThat(home.resolve("copy.toml")).hasContent(pack);
    assertThat(run("pack", "export", "Team A", "copy.toml").err()).contains("already exists");
    ok("pack", "remove", "Team A");
    assertThat(verdict("acme ship")).isZero();
    assertThat(ok("audit")).contains("pack import Team A", "pack remove Team A");
  }

  @Test
  void noProfileRuleOrDryRunStandsInTheWayOfARemoval() throws IOException {
    write(folders.configFile(), "profile = 'locked-down'\ndry-run = true\nnever = ['remove']\n");
    ok("host", "add-template");
    importing("name = 't'\nfloor = 'locked-down'\nforce = true\ndeny = ['gatemux', 'acme']");

    ok("host", "remove", "prod-*");
    ok("pack", "remove-rule", "t", "acme");
    assertThat(ok("pack", "export", "t")).doesNotContain("acme");
    ok("pack", "remove", "t");
    ok("never", "remove", "remove");

    assertThat(ok("pack", "list")).contains("No packs");
    assertThat(folders.configFile()).content().doesNotContain("prod-*", "remove");
    assertThat(ok("audit")).contains("host add prod-*", "host remove prod-*");
  }

  @Test
  void importingAgainReplacesAndSaysWhatGoes() throws IOException {
    importing("name = 't'\nask = ['acme a', 'acme b']");
    assertThat(importing("name = 't'\nask = ['acme b', 'acme c']").out())
        .contains("+ ask \"acme c\"", "- ask \"acme a\"")
        .doesNotContain("acme b");
    assertThat(verdict("acme a")).isZero();
    assertThat(ok("pack", "import", "-n", "databases")).contains("Nothing was imported");
    assertThat(ok("pack", "list").lines()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          allow = ['ls']                                       | allow: unknown key; rules can only
          lift-never = ['disks']                               | lift-never: unknown key
          deny = ['re:(']                                      | deny: "(" is not a regular
          deny = ['re:(a)\\1']                                 | deny: "(a)\\1" is not a regular
          deny = ['re: ']                                      | deny: the pattern is empty
          deny = ['acme [a']                                   | deny: "acme [a" is not a glob
          deny = [{pattern = 'a b', allow = true}]             | allow: unknown key
          deny = [{pattern = 'a b', examples = ['echo a b']}]  | examples: "a b" does not match
          deny = [{pattern = 'a', look-alikes = ['sudo a']}]   | look-alikes: "a" matches
          """)
  void aBadPackIsRefusedWholeAndChangesNothing(String line, String message) throws IOException {
    importing("name = 't'\nask = ['acme old']");
    Result result = importing("name = 't'\nask = ['acme new']\n" + line);
    assertThat(result.code()).isEqualTo(2);
    assertThat(result.err()).contains("in.toml:3: " + message);
    assertThat(ok("pack", "export", "t")).isEqualTo("name = 't'\nask = ['acme old']");
    assertThat(ok("audit", "--json").lines()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"../config", "..", "a/b", ".hidden", "..\\x", " "})
  void aNameCannotLeadOutOfTheFolder(String name) throws IOException {
    write(folders.configFile(), "profile = 'work'\n");
    assertThat(importing("name = '" + name + "'").err()).contains("in.toml:1: name: ");
    assertThat(run("pack", "new", name).code()).isEqualTo(2);
    assertThat(run("pack", "remove", name).code()).isEqualTo(1);
    assertThat(run("pack", "export", name).code()).isEqualTo(1);
    assertThat(run("pack", "add-rule", name, "ask", "x").code()).isEqualTo(1);
    assertThat(folders.configFile()).hasContent("profile = 'work'\n");
    assertThat(folders.packs()).doesNotExist();
  }

  @Test
  void aPackIsWrittenRuleByRule() {
    ok("pack", "new", "team", "--floor", "work");
    assertThat(run("pack", "new", "team").err()).contains("already");
    ok("pack", "add-rule", "team", "ask", "acme", "sync");
    ok("pack", "add-rule", "team", "deny", "acme stop", "--host", "db-*", "--reason", "a \"b\"");
    assertThat(run("pack", "add-rule", "team", "ask", "x y", "--example", "x z").code())
        .isEqualTo(2);
    assertThat(verdict("acme sync")).isEqualTo(10);
    assertThat(verdict("acme stop")).isZero();
    assertThat(run("check", "ssh db-1 acme stop").out()).contains("block", "a \"b\"");
    assertThat(run("pack", "remove-rule", "team", "deny", "acme sync").code()).isEqualTo(1);
    ok("pack", "remove-rule", "team", "ACME  sync");
    assertThat(verdict("acme sync")).isZero();
    assertThat(ok("audit")).contains("pack new team", "pack add-rule", "pack remove-rule");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name = 't'\nask = [\n  'a', # why\n  'b' # last\n]\n",
        "name = 't'\r\nask = [\r\n  'a',\r\n]\r\n",
        "name = 't' # ours\nask = ['a'] # few\n",
        "name = 't'\n\n[[ask]] # one\npattern = 'a'\n"
      })
  void addingAndRemovingARuleKeepsEveryCommentBesideItsItem(String pack) throws IOException {
    importing(pack);
    ok("pack", "add-rule", "t", "ask", "acme sync");
    assertThat(verdict("acme sync")).isEqualTo(10);
    ok("pack", "remove-rule", "t", "acme sync");
    assertThat(ok("pack", "export", "t").replace("'b',", "'b'")).isEqualTo(pack);
  }

  @ParameterizedTest
  @CsvSource({
    "gatemux pack remove team, 20",
    "env A=1 ./gatemux pack import lax.toml, 20",
    "gatemux host remove db, 20",
    "gatemux never remove acme, 20",
    "gatemux pack export team, 0",
    "gatemux host list, 0"
  })
  void anAgentMayReadTheRulesButNotEditThemInAnyMode(String line, int code) {
    assertThat(run("check", "--author", "agent", "--mode", "bypassPermissions", line).code())
        .isEqualTo(code);
  }

  @Test
  void aPackThatNoLongerParsesCanBeRemoved() throws IOException {
    write(folders.packs().resolve("broken.toml"), "name = ");
    assertThat(verdict("ls")).isEqualTo(2);
    ok("pack", "remove", "broken");
    assertThat(verdict("ls")).isZero();
  }

  @Test
  void aUserCannotRemoveEditOrShadowTheAdministratorsPack() throws IOException {
    write(folders.systemPacks().resolve("f.toml"), "name = 'f'\nforce = true\ndeny = ['acme']");
    assertThat(run("pack", "remove", "f").err()).contains("the administrator's");
    assertThat(run("pack", "remove-rule", "f", "acme").err()).contains("the administrator's");
    assertThat(importing("name = 'f'\nforce = false").code()).isZero();
    assertThat(verdict("acme")).isEqualTo(20);
  }

  @Test
  void shippedPacksPassTheirOwnExamplesAndLeaveReadingAlone() {
    for (String name : PackFolder.SHIPPED) {
      assertThat(ok("pack", "import", name)).contains(name + " tightens");
      assertThat(ok("pack", "import", "--help")).contains(name);
    }
    assertThat(verdict("terraform apply")).isEqualTo(20);
    assertThat(verdict("kubectl get pods; terraform plan; psql -c 'select 1'; git log")).isZero();
  }
}
