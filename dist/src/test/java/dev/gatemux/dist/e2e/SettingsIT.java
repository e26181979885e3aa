package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Settings and packs in a running server. The only command that a shell gets is touch. */
class SettingsIT extends EndToEnd {
  private static final String ENTER = "\r";
  private static final String DOWN = "\033[B";
  private static final String RIGHT = "\033[C";
  private static final String HOME = "\033[H";
  private static final String END = "\033[F";
  private static final String CLOSE = "\3";
  private static final String PACK = "name = 'team'\nforce = true\ndeny = ['touch frozen']\n";

  private Screen settings() throws IOException {
    return user.open().awaitText(PROMPT).type(PREFIX + "S").awaitText("Try a command");
  }

  private static Screen open(Screen screen, int row, String title) {
    return screen.type(HOME + DOWN.repeat(row) + ENTER).awaitText("› " + title);
  }

  private static Screen back(Screen screen, String title) {
    return screen.type("q").awaitGone("› " + title);
  }

  private List<String> rows() {
    return user.audit().stream().map(row -> row.get("command").asText()).toList();
  }

  @Test
  void editsHoldAtOnceAreLoggedAndKeepTheUsersComments() throws IOException {
    Path config = user.config("# mine\nprofile = 'production' # for now\n");
    Screen screen = settings();
    open(screen, 0, "Profile").awaitText("● Production").type(HOME + DOWN + ENTER);
    screen.awaitText("Saved: profile");
    assertThat(user.ok("profile")).isEqualTo("work");
    screen.type(DOWN + ENTER).awaitText("DRY RUN", "Saved: dry-run");
    open(screen, 2, "Hosts").type(DOWN + ENTER).awaitText("Saved: host add prod-*");
    screen.type(HOME + ENTER + "a b" + ENTER).awaitText("is not a host glob");
    screen.type("\25db-*\t" + RIGHT + ENTER).awaitText("Saved: host add db-*");
    screen.type(DOWN + DOWN + "d").awaitText("Saved: host remove prod-*");
    open(back(screen, "Hosts"), 4, "Never").type(ENTER + "acme wipe" + ENTER);
    screen.awaitText("Saved: never add");
    open(back(screen, "Never"), 5, "Always").type(ENTER + "acme sync" + ENTER);
    screen.awaitText("Saved: always-ask add");
    open(back(screen, "Always"), 6, "Protected").type(ENTER).awaitText("[x] documents");
    assertThat(config)
        .hasContent(
            """
            # mine
            profile = "work" # for now
            dry-run = true
            never = ["acme wipe"]
            always-ask = ["acme sync"]
            protected-types = ["documents"]

            [[host]]
            pattern = "db-*"
            floor = "locked-down"
            tint = "red"
            label = "DB"
            """);
    screen.type(CLOSE).awaitGone("Protected types");
    assertThat(screen.text()).doesNotContain("Loosen the gate?");
    eventually().untilAsserted(() -> assertThat(rows()).contains("host remove prod-*"));
  }

  @Test
  void aPackIsWrittenTriedExportedRemovedAndImportedAgain() throws IOException {
    Screen screen = open(settings(), 3, "Packs");
    screen.type(DOWN + ENTER + "team" + ENTER).awaitText("Saved: pack new team");
    open(screen, 2, "team").type(ENTER + "acme ship\t" + RIGHT + "\tnot on Fridays\t\tls" + ENTER);
    screen.awaitText("does not match its example").type("\25sudo acme ship" + ENTER);
    screen.awaitText("Saved: pack add-rule").type(DOWN + DOWN + ENTER).awaitText("force: true");
    screen.type(END + ENTER + ENTER).awaitText("Exported to");
    assertThat(user.work.resolve("team.toml")).content().contains("not on Fridays", "force = true");

    open(back(back(screen, "team"), "Packs"), 7, "Try").type("ssh web acme ship");
    screen.awaitText("block, decided by Pack patterns", "Fridays", "Dry Run");
    screen.type(CLOSE).awaitGone("Try a command").type(PREFIX + "S");

    open(screen, 3, "Packs").awaitText("1 deny").type(DOWN + DOWN + "d" + ENTER);
    screen.awaitText("Saved: pack remove team");
    assertThat(user.ok("pack", "list")).contains("No packs");
    screen
        .type(HOME + ENTER + "team.toml" + ENTER)
        .awaitText("tightens  forced deny \"acme ship\"");
    screen.type(ENTER).awaitText("Saved: pack import team");
    assertThat(user.run("check", "acme ship").exit()).isEqualTo(20);
  }

  @Test
  void aTrialMayNameALowerProfileThanTheLiveOneAndIsNotLogged() throws IOException {
    user.config("profile = 'production'\n");
    Screen screen = open(settings(), 7, "Try").type("touch a");
    screen.awaitText("Routine change", "confirm, decided by Profile");
    screen.type("\t" + RIGHT + RIGHT).awaitText("‹ personal ›", "run, decided by Profile");
    screen
        .type("\t\t" + RIGHT.repeat(3))
        .awaitText("shell-medium", "confirm, decided by Agent mode");
    assertThat(rows()).isEmpty();
    assertThat(user.work).isEmptyDirectory();
  }

  @Test
  void anImportHoldsAtOnceAndARemovalAfterAKeyPress() throws IOException {
    Files.writeString(user.work.resolve("team.toml"), PACK);
    Screen screen = user.open().awaitText(PROMPT);
    user.ok("pack", "import", "team.toml");
    eventually().until(() -> rows().stream().anyMatch(row -> row.startsWith("rules added")));
    user.ok("pack", "remove", "team");
    screen.awaitText("Loosen the gate?");
    assertThat(user.run("send-keys", "touch frozen", "Enter").exit()).isNotZero();
    assertThat(user.work.resolve("frozen")).doesNotExist();
    screen.answer("Loosen the gate?", "y").awaitGone("Loosen the gate?");
    eventually().until(() -> rows().stream().anyMatch(row -> row.startsWith("rules removed")));
    user.ok("new-window", "touch frozen");
    eventually().until(() -> Files.exists(user.work.resolve("frozen")));
  }

  @Test
  void anEditInSettingsDoesNotApproveWhatAProgramRemovedMeanwhile() throws IOException {
    user.config("never = ['acme wipe', 'acme burn']\n");
    Screen screen = open(settings(), 4, "Never").awaitText("acme wipe");
    user.ok("never", "remove", "acme wipe");
    screen.awaitGone("acme wipe").type(DOWN + "d").awaitText("A loosening waits");
    screen.type(CLOSE).awaitText("Loosen the gate?", "wipe");
    assertThat(user.run("settings").exit()).isNotZero();
  }

  @Test
  void aBrokenFileIsNamedAndNeverShownAsEmptySettings() throws IOException {
    Screen screen = user.open().awaitText(PROMPT);
    user.config("profil = 'work'\n");
    screen.type(PREFIX + "S").awaitText("A file cannot be used", "Try a command");
    assertThat(screen.text()).doesNotContain("Dry Run at start");
    user.config("profile = 'work'\n");
    screen.awaitText("Dry Run at start");
  }
}
