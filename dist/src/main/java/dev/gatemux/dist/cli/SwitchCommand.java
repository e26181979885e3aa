package dev.gatemux.dist.cli;

import dev.gatemux.gate.config.ConfigFile;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.policy.Profile;
import java.util.Optional;

/** {@code profile} and {@code dry-run} while no server runs: what the next one will start with. */
record SwitchCommand(Console console) {
  int run(String[] args) {
    Settings settings = console.settings();
    boolean profile = args[0].equals("profile");
    if (args.length == 1) {
      String dryRun = settings.dryRun() ? "on" : "off";
      console.line(profile ? settings.effectiveProfile().word() : dryRun);
      return 0;
    }
    String value = args.length == 2 ? args[1] : "";
    ConfigFile config = new ConfigFile(console.folders());
    Optional<Profile> named = Profile.named(value);
    if (profile && named.isPresent()) {
      config.setProfile(named.get());
      value = named.get().word();
    } else if (!profile && (value.equals("on") || value.equals("off"))) {
      config.setDryRun(value.equals("on"));
    } else {
      String choices = profile ? "personal, work, production or locked-down" : "on or off";
      console.complain(args[0] + " takes one of " + choices);
      return Cli.USAGE_OR_CONFIG;
    }
    console.changed(args[0] + ": " + value);
    console.line("No server is running, so this is saved in " + console.folders().configFile());
    return 0;
  }
}
