package dev.gatemux.dist.cli;

import dev.gatemux.audit.Secrets;
import dev.gatemux.gate.backup.Backup;
import dev.gatemux.gate.backup.Backups;
import dev.gatemux.gate.backup.Restoring;
import dev.gatemux.gate.backup.Restoring.Item;
import dev.gatemux.gate.backup.Restoring.State;
import dev.gatemux.gate.preview.Amounts;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One restore, once the gate has released it.
 *
 * @param replace the answer about newer work; null to ask
 */
record Restore(
    Console console,
    OwnPassage passage,
    Backups backups,
    Backup backup,
    @Nullable Boolean replace) {

  private static final int MOST_NAMED = 20;
  private static final int TROUBLE = 1;

  int run() throws IOException {
    Backup.Elsewhere elsewhere = backup.elsewhere();
    if (elsewhere != null) {
      return runScript(elsewhere);
    }
    try (Restoring restoring = new Restoring(backups, backup, console.environment())) {
      List<Item> newer = restoring.items().stream().filter(i -> i.state() == State.NEWER).toList();
      boolean replacing = !newer.isEmpty() && mayReplace(newer);
      Restoring.Result result = restoring.restore(replacing);
      tell(result, newer.isEmpty());
      if (!newer.isEmpty() && !replacing) {
        console.line("Left the newer work as it is. --replace puts the backup in its place.");
      }
      boolean declined = !newer.isEmpty() && !replacing && replace == null;
      return !result.troubles().isEmpty() ? TROUBLE : declined ? OwnPassage.DECLINED : 0;
    }
  }

  private boolean mayReplace(List<Item> newer) throws IOException {
    console.line("Newer work is in the way:");
    newer.stream().limit(MOST_NAMED).forEach(item -> console.line("  " + item.name()));
    if (newer.size() > MOST_NAMED) {
      console.line("  and " + Amounts.number(newer.size() - MOST_NAMED) + " more");
    }
    return replace != null ? replace : passage.agrees("Replace it with the backup?");
  }

  private void tell(Restoring.Result result, boolean nothingNewer) {
    if (result.restored() == 0 && nothingNewer && result.troubles().isEmpty()) {
      console.line("Nothing to restore: all is as backup " + backup.id() + " has it.");
    } else {
      console.line(
          "Restored %s from before: %s"
              .formatted(Amounts.count(result.restored(), "item"), Secrets.mask(backup.command())));
    }
    Backup replaced = result.replaced();
    if (replaced != null) {
      console.line("The files that it replaced are in backup " + replaced.id() + ".");
    }
    result.troubles().forEach(trouble -> console.complain("could not restore " + trouble));
  }

  private int runScript(Backup.Elsewhere elsewhere) throws IOException {
    if (elsewhere.host() != null && elsewhere.reach().isEmpty()) {
      console.complain("the backup is on " + elsewhere.host() + ". Enter this line there:");
      console.line(elsewhere.restore());
      return TROUBLE;
    }
    String line =
        elsewhere.host() == null
            ? elsewhere.restore()
            : elsewhere.reach() + " " + Quoting.quote(elsewhere.restore(), Dialect.BASH);
    String answers = replace == null ? "" : replace ? "yes | " : "yes n | ";
    ProcessBuilder builder = new ProcessBuilder("sh", "-c", answers + "(" + line + ")").inheritIO();
    builder.environment().clear();
    builder.environment().putAll(console.environment());
    console.flush();
    int code = builder.start().onExit().join().exitValue();
    return code == OwnPassage.DECLINED && replace != null ? 0 : code;
  }
}
