package dev.gatemux.dist.cli;

/** What {@code gatemux --help} prints. */
final class Help {
  static final String TEXT =
      """
      gatemux: a terminal multiplexer in which every command passes one safety gate

      Usage: gatemux [COMMAND [ARGUMENTS]]
      With no command, it starts a new session and attaches to it.

      Sessions, with tmux's verbs, flags and targets:
        new-session, attach, ls, detach, kill-server, split-window, send-keys,
        capture-pane and more; list-commands shows them all
        workspace            a session as a file: open, save, list
        restore              bring back the sessions that a reboot or a crash ended

      Safety:
        check -- COMMAND     judge a command without running it
        check --file SCRIPT  report a script's findings by line
        runbook FILE         step through a Markdown file's shell blocks; with
                             --check, judge them all and run none
        rules [NAME]         list or explain the rules
        profile [NAME]       show or set: personal, work, production, locked-down
        dry-run [on|off]     show or set: judge and log every command, and run none
        host                 host profiles: add, add-template, list, remove, check
        pack                 policy packs: import, export, list, remove, new,
                             add-rule, remove-rule
        never                Never allowed: list, add, remove, lift
        undo                 backups: list, inspect, restore, prune, save
        review               what an agent changed: list, diff, undo, prune
        approvals [clear]    what agents were allowed and refused in this project
        audit                print or filter the log; also audit export, audit verify
        agent                open your agent beside a work pane; also agent stop
        hook [AGENT]         judge an agent's own tool call; also hook setup
        mcp                  serve a coding agent, with every call behind the gate

      This machine:
        doctor               check the set-up, and prove the hold in your own shell
        install              copy this program to ~/.local, or to --prefix FOLDER
        uninstall            remove that copy

        -L NAME, -S PATH     ahead of a verb: use another server, by name or socket
        -f FILE              ahead of a verb: a file of verbs for a new server
        -V, --version        print the version
        -h, --help           print this; every command and verb has its own --help

      Inside a session, press C-b and then ? for the keys, or d to detach.
      Settings are read from ~/.config/gatemux/config.toml.

      Example:
        gatemux check --profile work --explain -- 'git reset --hard'
      """;

  private Help() {}
}
