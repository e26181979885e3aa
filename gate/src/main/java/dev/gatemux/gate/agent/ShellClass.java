package dev.gatemux.gate.agent;

import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Tier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that make a line dangerous or a use of the network, beyond what its tier says. */
final class ShellClass {
  private static final Choice ELEVATES = Choice.of("sudo sudoedit doas su pkexec run0");
  private static final Choice DANGEROUS =
      Choice.of("chmod chown chgrp chattr setfacl kill pkill killall dd xdotool ydotool wtype");
  private static final Choice SCHEDULES = Choice.of("crontab at batch");
  private static final Choice FORCES = Choice.of("--force* -f -[a-z]f -f[a-z] --mirror +*");
  private static final Choice RUNS_LATER =
      Choice.of("--global --system core.hooks[pP]ath core.fsmonitor core.ssh[cC]ommand alias.*");

  private static final Choice FETCHERS =
      Choice.of(
          "curl wget wget2 aria2c http https xh nc ncat netcat socat telnet ftp lftp ssh scp sftp"
              + " mosh ping ping6 dig nslookup host whois traceroute nmap rclone lynx w3m yt-dlp");
  private static final Choice HELP = Choice.of("--version --help -V -h");
  private static final Choice GIT_REMOTE = Choice.of("clone fetch pull push ls-remote send-email");
  private static final Choice PUBLISHERS =
      Choice.of(
          "npm pnpm yarn bun cargo gem twine poetry uv hatch flit docker podman helm mvn mvnw gradle"
              + " gradlew dotnet nuget");
  private static final Choice PUBLISHES = Choice.of("publish push pull upload deploy login");

  /** Every change that these make is made on a server. */
  private static final Choice CLIENTS = Choice.of("gh glab aws gcloud gsutil az");

  private ShellClass() {}

  /** Why a line is {@code shell-dangerous}; null if nothing but its writes could make it so. */
  static @Nullable String danger(Footprint step) {
    Assessment assessment = step.assessment;
    if (assessment.tier().atLeast(Tier.DESTRUCTIVE)) {
      return "its tier is " + assessment.tier().word();
    }
    if (assessment.doubt() != null) {
      return "it cannot be read in full";
    }
    for (Command command : step.commands) {
      String program = command.program();
      if (ELEVATES.matches(program) || command.invocation().elevated()) {
        return "it runs as another user";
      }
      // A build script that marks its own output executable is no news.
      if (DANGEROUS.matches(program) && !command.invocation().inScript()) {
        return "it runs " + program;
      }
      if (SCHEDULES.matches(program) && acts(step, command)) {
        return "it makes code run later";
      }
      if (program.equals("git") && acts(step, command)) {
        GitCommand git = new GitCommand(command);
        if (git.verb().equals("push") && git.words().stream().anyMatch(FORCES::matches)) {
          return "it is a force-push";
        }
        if (git.verb().equals("config") && git.words().stream().anyMatch(RUNS_LATER::matches)) {
          return "it changes a setting of git's that can make code run later";
        }
      }
    }
    return assessment.particulars().substitutes() ? "it has a command substitution" : null;
  }

  /** Why a line is {@code network}, or null. */
  static @Nullable String network(Footprint step) {
    for (Command command : step.commands) {
      if (!command.invocation().inScript() && connects(step, command)) {
        return command.program() + " reaches another machine";
      }
    }
    List<String> hosts = step.assessment.hosts();
    if (!hosts.isEmpty()) {
      return "it reaches " + hosts.getFirst();
    }
    return step.assessment.findings().stream()
        .filter(finding -> finding.rule().startsWith("downloads."))
        .map(_ -> "it reaches another machine")
        .findFirst()
        .orElse(null);
  }

  private static boolean connects(Footprint step, Command command) {
    String program = command.program();
    List<String> words = command.words();
    if (FETCHERS.matches(program)) {
      return !(words.size() == 1 && HELP.matches(words.getFirst()));
    }
    if (program.equals("git")) {
      return GIT_REMOTE.matches(new GitCommand(command).verb());
    }
    return acts(step, command)
        && (CLIENTS.matches(program)
            || (PUBLISHERS.matches(program) && words.stream().anyMatch(PUBLISHES::matches)));
  }

  /** Whether the command does more than read. */
  static boolean acts(Footprint step, Command command) {
    return step.assessment.findings().stream().map(Finding::span).anyMatch(command::covers);
  }
}
