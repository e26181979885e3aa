package dev.gatemux.dist.cli;

import dev.gatemux.dist.doctor.Diagnosis;
import dev.gatemux.dist.doctor.FileChecks;
import dev.gatemux.dist.doctor.HoldCheck;
import dev.gatemux.dist.doctor.TerminalChecks;
import dev.gatemux.gate.config.ConfigException;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.Tty;
import picocli.CommandLine.Command;

/** {@code gatemux doctor}. */
@Command(
    name = "gatemux doctor",
    description = {
      "Checks the set-up, and proves that your shell's lines are held.",
      "It looks at the terminal, locale, config, policy, log and folders, and then tries two"
          + " harmless lines in your own shell, on a server of its own. Your log, history and"
          + " sessions are left alone."
    },
    footer = {"", "Exit code: 0 all is well, 1 a fault.", "", "Example:", "  gatemux doctor"})
final class DoctorCommand extends CommandGroup {
  private static final int FAULTY = 1;
  private static final String ROW = "%-7s %-9s %s";

  private int faults;

  DoctorCommand(Console console) {
    super(console);
  }

  @Override
  public Integer call() {
    Tty input = new Tty(new Descriptor(0));
    var seat = new TerminalChecks(console.environment(), input.isTerminal() ? input.size() : null);
    report("terminal", seat.terminal());
    report("locale", seat.locale());
    try {
      checkWith(console.folders());
    } catch (ConfigException noHome) {
      String found = String.valueOf(noHome.getMessage());
      report("folders", Diagnosis.fault(found, "export HOME as your home folder"));
    }
    console.line("");
    console.line(faults == 0 ? "All is well." : faults + (faults == 1 ? " fault." : " faults."));
    return faults == 0 ? 0 : FAULTY;
  }

  private void checkWith(Folders folders) {
    FileChecks files = new FileChecks(folders);
    report("config", files.config());
    boolean policy = report("policy", files.policy());
    report("log", files.log());
    report("folders", files.stateFolder());
    boolean sockets = report("folders", files.socketFolder());
    report(
        "hold",
        policy && sockets
            ? new HoldCheck(Cli.launcher(), folders, console.environment()).run()
            : Diagnosis.skipped("no server can start until the faults above are fixed"));
  }

  /** Prints each as it is known, and returns whether it is no fault. */
  private boolean report(String check, Diagnosis diagnosis) {
    String state =
        switch (diagnosis.state()) {
          case OK -> "ok";
          case SKIPPED -> "skipped";
          case FAULT -> "FAULT";
        };
    console.line(ROW.formatted(state, check, diagnosis.found()));
    if (diagnosis.isFault()) {
      faults++;
      ("fix: " + diagnosis.advice()).lines().forEach(l -> console.line(ROW.formatted("", "", l)));
    }
    console.flush();
    return !diagnosis.isFault();
  }
}
