package dev.gatemux.gate.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.TextEntry;
import dev.gatemux.gate.policy.Tint;
import dev.gatemux.gate.risk.NeverGroup;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.toml.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  private static final String CLEAN =
      """
      # mine
      profile = "locked-down"   # strict
      dry-run = true
      scrollback = 50_000
      prefix = "C-a"
      never = [
        "drop schema billing", # ever
      ]
      always-ask = ['terraform apply']
      protected-types = ["keys", ".xlsx"]

      [[host]]
      pattern = "prod-*"
      floor = "production"
      tint = "red"
      label = "PROD"
      """;

  @TempDir Path home;
  private Folders folders;

  @BeforeEach
  void injectTheSystemFolder() throws IOException {
    int me = (Integer) Files.getAttribute(home, "unix:uid");
    folders = Folders.of(Map.of("HOME", home.toString())).withSystem(home.resolve("etc"), me);
  }

  private void write(Path file, String text) throws IOException {
    var closed = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-xr-x"));
    Files.createDirectories(file.getParent(), closed);
    Files.deleteIfExists(file);
    Files.writeString(Files.createFile(file, closed), text);
  }

  @ParameterizedTest
  @ValueSource(strings = {",\r", ",\r\n", "\u00A0,\n"})
  void removingAnEntryLeavesItsNeighbour(String between) throws IOException {
    write(folders.configFile(), "never = [\n  'a'" + between + "  'b',\n]\n");

    assertThat(new ConfigFile(folders).remove(ConfigFile.Listed.NEVER, "a")).isTrue();

    assertThat(folders.configFile()).hasContent("never = [\n  'b',\n]\n");
  }

  private Settings load() {
    return Settings.load(folders, name -> name.startsWith("C-"));
  }

  private Settings load(String config) throws IOException {
    write(folders.configFile(), config);
    return load();
  }

  private String config() throws IOException {
    return Files.readString(folders.configFile());
  }

  @Test
  void aUserCanAddToTheSystemsForwardingButNotRemoveIt() throws IOException {
    Forward syslog = new Forward(Forward.Service.SYSLOG, Path.of("/dev/log"));
    write(folders.systemPolicy(), "forward = ['syslog']");
    assertThat(load().forwards()).containsExactly(syslog);
    write(folders.configFile(), "forward = []");
    assertThat(load().forwards()).containsExactly(syslog);
    write(folders.configFile(), "forward = ['Journald: /run/J']");
    assertThat(load().forwards())
        .containsExactly(syslog, new Forward(Forward.Service.JOURNALD, Path.of("/run/J")));
    write(folders.configFile(), "forward = ['syslog://host']");
    assertThatThrownBy(this::load).hasMessageContaining("config.toml:1: forward: expected a local");
  }

  @Test
  void noFilesMeanTheDefaults() {
    assertThat(load().withPolicy(Policy.of())).isEqualTo(Settings.defaults());
  }

  @Test
  void noVariableMovesTheSystemFolder() {
    Folders found =
        Folders.of(Map.of("HOME", "/h", "XDG_CONFIG_HOME", "/c", "XDG_STATE_HOME", "rel"));
    assertThat(List.of(found.configFile(), found.state(), found.systemPolicy(), found.sockets(7)))
        .map(Path::toString)
        .containsExactly(
            "/c/gatemux/config.toml",
            "/h/.local/state/gatemux",
            "/etc/gatemux/policy.toml",
            "/tmp/gatemux-7");
  }

  @Test
  void readsEveryKey() throws IOException {
    Settings settings = load(CLEAN);
    assertThat(settings)
        .isEqualTo(
            new Settings(Profile.LOCKED_DOWN, true, 50_000, "C-a", settings.policy(), List.of()));
    Pack own = settings.policy().packs().getFirst();
    assertThat(own.hosts()).containsExactly(HostProfile.template());
    assertThat(own.never()).extracting(TextEntry::text).containsExactly("drop schema billing");
    assertThat(own.protectedTypes()).contains(new Glob("*.pem"), new Glob("*.xlsx"));
  }

  @Test
  void aFileAsPeopleSaveItMeansTheSame() throws IOException {
    Settings clean = load(CLEAN);
    for (String variant :
        List.of(
            CLEAN.replace("\n", "\r\n"),
            CLEAN.replace("\n", "\r"),
            "\uFEFF" + CLEAN,
            CLEAN.strip(),
            CLEAN.replace("\n", " \t\n  ").replace(" = ", "\u00A0=\t"),
            CLEAN.replace("= \"", "= \" ").replace("[[host]]", "[[ Host ]]"),
            CLEAN.replace("profile", "PROFILE").replace("locked-down", "Locked Down"),
            CLEAN.replace("true", "True").replace("prod-*", "root@PROD-*").replace("red", "RED"))) {
      assertThat(load(variant)).as(variant).isEqualTo(clean);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `#¶profil = "work"`                  | 2: profil: unknown key
          dry_run = true                        | 1: dry_run: unknown key; did you mean dry-run?
          ¶¶profile = "strict"                  | 3: profile: "strict" is not a profile; use personal,
          profile = work                        | 1: profile: expected text in straight quotes: "work"
          profile = "work                       | 1: profile: the closing " is missing
          profile "work"                        | 1: profile: expected = after the key
          profile =                             | 1: profile: the value is missing
          profile = "work"¶Profile = "personal" | 2: profile: already given on line 1
          dry-run = "yes"                       | 1: dry-run: expected true or false
          scrollback = -1                       | 1: scrollback: expected a whole number from 0
          scrollback = 99999999999              | 1: scrollback: expected a whole number from 0
          prefix = "Hyper"                      | 1: prefix: "Hyper" is not a key
          never = "rm"                          | 1: never: expected a list
          never = ["a",¶" "]                    | 2: never: an empty entry
          never = ["a"¶profile = "work"         | 1: never: expected a comma or ]
          never = ["a\\q"]                      | 1: never: \\q is not an escape
          lift-never = ["disks"]                | 1: lift-never: unknown key
          protected-types = ["photos"]          | 1: protected-types: "photos" is not a type
          version = 2                           | 1: version: expected 1
          [host]¶pattern = "a"                  | 1: host: expected [[host]]
          [[host]]¶floor = "work"               | 1: pattern: this key is missing
          [[host]]¶pattern = "a["               | 2: pattern: "a[" is not a glob
          [[host]]¶pattern = "a b"              | 2: pattern: "a b" is not a host glob
          [[host]]¶pattern = "a"¶tint = "plaid" | 3: tint: "plaid" is not a tint
          [[host]]¶pattern="a"¶floor="personal" | 3: floor: "personal" is not a floor
          [[host]]¶pattern="a"¶profile = "work" | 3: profile: unknown key
          [[context]]¶pattern="a"¶kind = "x"    | 3: kind: "x" is not a kind of context
          """)
  void anErrorNamesFileLineAndKey(String config, String message) {
    assertThatThrownBy(() -> load(config.replace("¶", "\r\n")))
        .isInstanceOf(ConfigException.class)
        .hasMessageStartingWith(folders.configFile() + ":" + message);
  }

  @Test
  void aMangledFileIsReadOrRefusedButNeverThrowsAnythingElse() throws IOException {
    Random random = new Random(5);
    for (int trial = 0; trial < 3000; trial++) {
      StringBuilder text = new StringBuilder(CLEAN);
      int at = random.nextInt(text.length());
      String noise = "[]{}\"'\\=,.#\n u";
      text.replace(at, at + random.nextInt(3), "" + noise.charAt(random.nextInt(noise.length())));
      text.setLength(random.nextBoolean() ? text.length() : at + 1);
      try {
        Packs.read(SettingsFiles.config(text.toString(), folders.configFile()), "config");
      } catch (ConfigException e) {
        assertThat(e).hasMessageMatching(".*config.toml:\\d+: .*");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"a\\tb\\\"c\\\\ \\u00e9 \\U0001F600 # no comment\"",
        "'C:\\dir \"x\"'",
        "\"\"\"\none\n  two \\\n   three\"\"\"\"",
        "'''\nit's ''raw'' \\n'''",
        "\"\""
      })
  void stringsMeanWhatTheyMeanToJackson(String literal) throws IOException {
    String text = "a = " + literal;
    assertThat(SettingsFiles.toml(text, home).values.get("a"))
        .isEqualTo(
            new Value.Text(
                new TomlMapper().readTree(text).get("a").asText(), 1, new Span(4, text.length())));
  }

  @Test
  void aFileThatCannotBeReadIsNeverNoRules() throws IOException {
    Files.createDirectories(folders.config());
    Files.createSymbolicLink(folders.configFile(), home.resolve("dotfiles.toml"));
    assertThatThrownBy(this::load).hasMessageEndingWith("config.toml: no such file or folder");
    Files.writeString(home.resolve("dotfiles.toml"), CLEAN, StandardCharsets.UTF_16);
    assertThatThrownBy(this::load).hasMessageContaining("not UTF-8");
  }

  @Test
  void packsOfBothFoldersAndTheSystemPolicyAllCount() throws IOException {
    write(folders.systemPolicy(), "floor = 'work'\nnever = ['x']\nlift-never = ['Disks']");
    write(folders.systemPacks().resolve("fleet.toml"), "name = 'fleet'\nfloor = 'production'");
    write(folders.packs().resolve("own.toml"), "name = 'own'\nask = ['make']");
    write(folders.packs().resolve(".#own.toml"), "an editor's lock");
    Policy policy = load().policy();
    assertThat(policy.packs())
        .extracting(Pack::name)
        .containsExactly("system policy", "fleet", "own");
    assertThat(policy.floor()).isEqualTo(Profile.PRODUCTION);
    assertThat(policy.lifted()).containsExactly(NeverGroup.DISKS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "allow = ['rm'] | :2: allow: unknown key; rules can only tighten",
        "lift-never = ['disks'] | :2: lift-never: unknown key",
        "deny = ['/^acme/'] | :2: deny: \"/^acme/\" looks like a regular expression",
        "ask = ['acme\\s+x'] | :2: ask: \"acme\\s+x\" looks like a regular expression",
        "deny = ['re:(a'] | :2: deny: \"(a\" is not a regular expression"
      })
  void aPackCannotLoosenOrBeHalfRead(String line, String message) throws IOException {
    write(folders.packs().resolve("p.toml"), "name = 'p'\n" + line);
    assertThatThrownBy(this::load).hasMessageContaining("p.toml" + message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "policy.toml", "packs", "packs/p.toml"})
  void aSystemFileThatOthersCanWriteIsRefused(String name) throws IOException {
    write(folders.systemPolicy(), "");
    write(folders.systemPacks().resolve("p.toml"), "name = 'p'");
    Path open = folders.system().resolve(name);
    for (String mode : List.of("rwxrwxr-x", "rwxr-xrwx")) {
      Files.setPosixFilePermissions(open, PosixFilePermissions.fromString(mode));
      assertThatThrownBy(this::load).hasMessageStartingWith(open + ": refused, because others can");
    }
  }

  @Test
  void aSystemPolicyOfAnotherOwnerIsRefused() throws IOException {
    write(folders.systemPolicy(), "");
    folders = folders.withSystem(folders.system(), folders.administrator() + 1);
    assertThatThrownBy(this::load).hasMessageContaining("root does not own it");
  }

  @Test
  void aLinkedSystemPolicyIsRefusedIfOthersCanSwapAFolderOnTheWay() throws IOException {
    write(home.resolve("managed/current/gatemux/policy.toml"), "floor = 'work'");
    Files.createSymbolicLink(folders.system(), Path.of("managed/current/gatemux"));
    assertThat(load().policy().floor()).isEqualTo(Profile.WORK);
    Path open = home.resolve("managed");
    Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThatThrownBy(this::load).hasMessageStartingWith(open + ": refused, because others can");
  }

  @Test
  void aBrokenConfigDoesNotHoldOffTheAdministratorsNewRules() throws IOException {
    AtomicReference<Settings> live = new AtomicReference<>();
    List<String> notices = new CopyOnWriteArrayList<>();
    try (var _ = ConfigWatch.start(folders, _ -> true, live::set, notices::add)) {
      await().until(() -> live.get() != null);
      write(folders.configFile(), "oops");
      await().until(() -> !notices.isEmpty());
      write(folders.systemPolicy(), "floor = 'production'");
      await().until(() -> live.get().policy().floor() == Profile.PRODUCTION);
    }
  }

  @Test
  void aUserCanNeitherLiftAGroupNorLowerTheSystemsFloors() throws IOException {
    write(
        folders.systemPolicy(), "floor = 'work'\n[[host]]\npattern = 'db'\nfloor = 'locked-down'");
    assertThatThrownBy(() -> load("lift-never = ['disks']")).hasMessageContaining(":1: lift-never");
    var policy = load("profile = 'personal'\n[[host]]\npattern = 'db'\nfloor = 'work'").policy();
    assertThat(policy.floor()).isEqualTo(Profile.WORK);
    assertThat(policy.hostProfile(List.of("db")).orElseThrow().floor())
        .isEqualTo(Profile.LOCKED_DOWN);
  }

  @Test
  void settingValuesAndListsKeepsCommentsAndOrder() throws IOException {
    load(
        "# mine\nnever = [\n  'a', # why\n  'b',\n]\nprofile = 'work' # for now\n\n[[host]]\npattern = 'x'\n");
    ConfigFile file = new ConfigFile(folders);
    file.setProfile(Profile.PRODUCTION);
    file.setDryRun(true);
    file.add(ConfigFile.Listed.NEVER, "c");
    file.remove(ConfigFile.Listed.NEVER, "B");
    assertThat(config())
        .isEqualTo(
            """
            # mine
            never = [
              'a', # why
              "c",
            ]
            profile = "production" # for now
            dry-run = true

            [[host]]
            pattern = 'x'
            """);
  }

  private static HostProfile db(Profile floor) {
    return new HostProfile(new Glob("db-*"), floor, Tint.parse("#123456"), "D\"B");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void addingAndRemovingAHostLeavesEveryOtherByte(String lineEnd) throws IOException {
    String original = "\uFEFF" + CLEAN.replace("\n", lineEnd);
    write(folders.configFile(), original);
    ConfigFile file = new ConfigFile(folders);
    assertThat(file.putHost(db(Profile.WORK))).isTrue();
    assertThat(file.putHost(db(Profile.WORK))).isFalse();
    assertThat(file.putHost(db(Profile.LOCKED_DOWN))).isTrue();
    assertThat(config()).startsWith(original).endsWith("\"" + lineEnd);
    assertThat(file.hosts()).containsExactly(HostProfile.template(), db(Profile.LOCKED_DOWN));
    assertThat(file.removeHost(new Glob("DB-*"))).isTrue();
    assertThat(config()).isEqualTo(original);
  }

  @Test
  void commentsOutliveTheHostAroundThem() throws IOException {
    write(
        folders.configFile(),
        "# a\n[[host]]\n# b\npattern = 'x' # c\n\n# d\n[[host]]\npattern = 'y'");
    new ConfigFile(folders).removeHost(new Glob("x"));
    assertThat(config()).isEqualTo("# a\n# b\n# c\n\n# d\n[[host]]\npattern = 'y'");
  }

  @Test
  void editsInlineHostsThroughALink() throws IOException {
    write(home.resolve("dotfiles/g.toml"), "host = [{ pattern = 'x' }, { pattern = 'y' }]\n");
    Files.createDirectories(folders.config());
    Files.createSymbolicLink(folders.configFile(), home.resolve("dotfiles/g.toml"));
    ConfigFile file = new ConfigFile(folders);
    file.putHost(db(Profile.WORK));
    file.removeHost(new Glob("x"));
    assertThat(file.hosts()).extracting(host -> host.pattern().text()).containsExactly("y", "db-*");
    assertThat(folders.configFile()).isSymbolicLink();
  }

  @Test
  void editsAreSeenEvenInFoldersThatDidNotExist() throws IOException {
    AtomicReference<Settings> live = new AtomicReference<>();
    List<String> notices = new CopyOnWriteArrayList<>();
    try (var _ = ConfigWatch.start(folders, _ -> true, live::set, notices::add)) {
      await().until(() -> live.get() != null);
      new ConfigFile(folders).putHost(HostProfile.template());
      await().until(() -> !live.get().policy().hostPatterns().isEmpty());
      write(folders.packs().resolve("p.toml"), "name = 'p'\nfloor = 'work'");
      await().until(() -> live.get().policy().floor() == Profile.WORK);
      Files.writeString(folders.configFile(), "oops", StandardOpenOption.APPEND);
      await().until(() -> notices.stream().anyMatch(notice -> notice.contains("oops")));
      assertThat(live.get().policy().hostPatterns()).isNotEmpty();
    }
  }
}
