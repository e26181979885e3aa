package dev.gatemux.dist.fuzz;

import dev.gatemux.agents.hook.HookInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What is fuzzed. An input is only ever parsed or judged: nothing in it is run. */
enum Target {
  TERMINAL,
  INPUT,
  SHELL,
  SQL,
  SSH_CONFIG,
  WIRE,
  LINK,
  TOML,
  SCRIPT,
  FORMAT,
  HOOK,
  RUNBOOK;

  /** Throws if the input shows a fault. Returns whether it was accepted, and not just refused. */
  boolean check(byte[] input, Path scratch) throws IOException {
    return switch (this) {
      case TERMINAL -> Screens.output(input);
      case INPUT -> Screens.keys(input);
      case SHELL -> Commands.shell(input);
      case SQL -> Commands.sql(input);
      case SSH_CONFIG -> UsersFiles.sshConfig(input, scratch);
      case WIRE -> Messages.wire(input);
      case LINK -> Messages.link(input);
      case TOML -> UsersFiles.toml(input, scratch);
      case SCRIPT -> Verbs.script(input);
      case FORMAT -> Verbs.format(input);
      case HOOK -> HookInput.read(input);
      case RUNBOOK -> Commands.runbook(input);
    };
  }

  List<byte[]> seeds() {
    return switch (this) {
      case TERMINAL -> Seeds.output();
      case INPUT -> Seeds.keys();
      case SHELL -> Seeds.commands();
      case SQL -> Seeds.statements();
      case SSH_CONFIG -> Seeds.sshConfigs();
      case WIRE -> Messages.wireSeeds();
      case LINK -> Messages.linkSeeds();
      case TOML -> Seeds.toml();
      case SCRIPT -> Seeds.scripts();
      case FORMAT -> Seeds.formats();
      case HOOK -> Seeds.hookCalls();
      case RUNBOOK -> Seeds.runbooks();
    };
  }
}
