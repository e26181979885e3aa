package dev.gatemux.dist.doctor;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gatemux.audit.LogFolder;
import dev.gatemux.audit.Snapshot;
import dev.gatemux.audit.Verification;
import dev.gatemux.gate.config.ConfigException;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import dev.gatemux.panes.os.PrivateFolder;
import dev.gatemux.tui.input.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Checks the config, the system policy, the log and the folders that hold them. */
public record FileChecks(Folders folders) {
  /** Stands for a folder with no files, so that each side's faults are found apart. */
  private static final Path NO_FOLDER = Path.of("/dev/null/none");

  private static final long LEAST_FREE_BYTES = 1 << 20;
  private static final int OPEN_TO_OTHERS = 0077;
  private static final int WRITABLE_BY_ANYONE = 0002;

  /** The user's config and packs. */
  public Diagnosis config() {
    try {
      Settings own = Settings.load(folders.withSystem(NO_FOLDER, 0), Key::isName);
      for (Path path : List.of(folders.config(), folders.configFile(), folders.packs())) {
        if (Files.exists(path) && (mode(path) & WRITABLE_BY_ANYONE) != 0) {
          return Diagnosis.fault(
              "any user can change your rules in " + path, "chmod go-w " + quoted(path));
        }
      }
      String file =
          Files.exists(folders.configFile()) ? folders.configFile().toString() : "no file";
      String dryRun = own.dryRun() ? ", Dry Run on" : "";
      return Diagnosis.ok(file + "; profile " + own.effectiveProfile().word() + dryRun);
    } catch (ConfigException | IOException e) {
      return Diagnosis.fault(
          String.valueOf(e.getMessage()),
          "correct that file, or move it away; no server starts until then");
    }
  }

  /** The administrator's policy and packs. */
  public Diagnosis policy() {
    Folders systemOnly =
        new Folders(
            folders.home(),
            NO_FOLDER,
            folders.state(),
            folders.temporary(),
            folders.system(),
            folders.administrator());
    try {
      List<Pack> packs = Settings.load(systemOnly, Key::isName).policy().packs();
      return Diagnosis.ok(
          packs.isEmpty()
              ? "none in " + folders.system()
              : String.join(", ", packs.stream().map(Pack::name).toList()));
    } catch (ConfigException e) {
      return Diagnosis.fault(
          String.valueOf(e.getMessage()),
          "have an administrator correct that file; no server starts until then");
    }
  }

  public Diagnosis log() {
    LogFolder log = new LogFolder(folders.state());
    Path file = log.current();
    if (!Files.isDirectory(folders.state())) {
      return Diagnosis.ok("nothing is logged yet");
    }
    for (Path written : List.of(file, log.lock())) {
      if (Files.exists(written) && !Files.isRegularFile(written)) {
        return Diagnosis.fault(written + " is not a plain file", "move it away");
      }
      if (Files.exists(written) && !(Files.isReadable(written) && Files.isWritable(written))) {
        return Diagnosis.fault("you cannot write " + written, takeBack(written, "600"));
      }
    }
    try (Snapshot snapshot = Snapshot.of(log)) {
      Verification found = Verification.of(snapshot);
      if (found.fault() != null) {
        return Diagnosis.fault(
            found.fault(),
            "the log was changed or damaged. Keep it as evidence: end the server, and move "
                + quoted(folders.state())
                + "/audit*.jsonl elsewhere. A new log then starts");
      }
      return Diagnosis.ok(file + " is intact: " + found.extent());
    } catch (IOException e) {
      return Diagnosis.fault(
          folders.state() + ": " + Reasons.of(e), takeBack(folders.state(), "700"));
    }
  }

  /** The folder of the log, the backups and the saved sessions. It need not exist yet. */
  public Diagnosis stateFolder() {
    Path state = folders.state();
    Path nearest = state;
    while (!Files.exists(nearest, NOFOLLOW_LINKS) && nearest.getParent() != null) {
      nearest = nearest.getParent();
    }
    String elsewhere = ", or set XDG_STATE_HOME to another folder";
    if (!Files.isDirectory(nearest)) {
      return Diagnosis.fault(nearest + " is not a folder", "move it away" + elsewhere);
    }
    if (!Files.isWritable(nearest) || !Files.isExecutable(nearest)) {
      return Diagnosis.fault(
          "you cannot write in " + nearest + ", so nothing can be logged",
          nearest.startsWith(folders.home()) || nearest.equals(state)
              ? takeBack(nearest, "u+rwx") + elsewhere
              : "set HOME or XDG_STATE_HOME to a folder of your own");
    }
    try {
      if (nearest.equals(state) && !isOwn(state)) {
        return Diagnosis.fault(
            state + " belongs to another user", "use your own HOME (as sudo -i does)" + elsewhere);
      }
      if (nearest.equals(state) && (mode(state) & OPEN_TO_OTHERS) != 0) {
        return Diagnosis.fault(state + " is open to other users", "chmod 700 " + quoted(state));
      }
      if (nearest.toFile().getUsableSpace() < LEAST_FREE_BYTES) {
        return Diagnosis.fault("the disk of " + nearest + " is full", "free space" + elsewhere);
      }
      return Diagnosis.ok(state.toString());
    } catch (IOException e) {
      return Diagnosis.fault(state + ": " + Reasons.of(e), "repair that folder" + elsewhere);
    }
  }

  public Diagnosis socketFolder() {
    try {
      Path sockets = PrivateFolder.ensure(folders.sockets(PrivateFolder.user()));
      return Files.isWritable(sockets)
          ? Diagnosis.ok(sockets.toString())
          : Diagnosis.fault("you cannot write in " + sockets, "chmod 700 " + quoted(sockets));
    } catch (IOException e) {
      return Diagnosis.fault(
          Reasons.of(e), "put that right, or set GATEMUX_TMPDIR to a folder that you can write in");
    }
  }

  private static int mode(Path path) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:mode");
  }

  private static String takeBack(Path path, String mode) {
    String chmod = "chmod " + mode + " " + quoted(path);
    return isOwn(path) ? chmod : "sudo chown $USER " + quoted(path) + " && " + chmod;
  }

  private static boolean isOwn(Path path) {
    try {
      return Files.getAttribute(path, "unix:uid").equals(PrivateFolder.user());
    } catch (IOException hidden) {
      return false;
    }
  }

  private static String quoted(Path path) {
    return Quoting.quote(path.toString(), Dialect.BASH);
  }
}
