package dev.gatemux.dist.cli;

import dev.gatemux.agents.runbook.Forecast;
import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.Recorder;
import dev.gatemux.gate.passage.Trial;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.ssh.SshHosts;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** A gate under the files' rules, in this process's folder and environment, that only decides. */
final class OfflineGate {
  private final Settings settings;
  private final Gate gate;
  private final Surroundings here;

  OfflineGate(Console console) {
    this(console, new Classifier()::assessWithoutDryRun);
  }

  /** A gate whose requests hold the text of this script file. */
  static OfflineGate forScript(Console console, String file) {
    return new OfflineGate(
        console, (script, _, place) -> new Classifier().review(file, script, place));
  }

  private OfflineGate(Console console, Gate.Assessor assessor) {
    settings = console.settings();
    gate =
        new Gate(
            settings,
            assessor,
            new SshHosts(console.folders().home()),
            Recorder.NONE,
            Clock.systemUTC());
    gate.controls().setArrivedOverSsh(console.environment().containsKey("SSH_CONNECTION"));
    here =
        Surroundings.local(console.folder().toString(), Variables.exactly(console.environment()));
  }

  Decision decide(Trial trial) {
    return gate.decide(trial, here);
  }

  /** Judges a runbook's steps under this profile, starting here or on this host. */
  Forecast forecast(@Nullable String profile, @Nullable String host) {
    String author = Author.RUNBOOK.word();
    return new Forecast(
        (command, place, doubt) ->
            gate.decide(new Trial(command, profile, null, author, null), place, doubt),
        new Trial("", profile, host, author, null).place(here));
  }

  boolean dryRun() {
    return settings.dryRun();
  }
}
