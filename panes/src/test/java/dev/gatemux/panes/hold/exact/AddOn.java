package dev.gatemux.panes.hold.exact;

import dev.gatemux.gate.testing.Programs;
import dev.gatemux.panes.pane.Desk;

/** What people add to their shells, loaded as its own manual says. The prompt stays here$. */
enum AddOn {
  VI,
  /** Debian's .bashrc, which loads bash-completion. */
  DEBIAN,
  FZF,
  DIRENV,
  ZOXIDE,
  STARSHIP,
  /** zsh-autosuggestions and zsh-syntax-highlighting. fish has both built in. */
  SUGGESTIONS;

  private static final String STARSHIP_CONFIG =
      """
      format = '$status$cmd_duration$line_break$character'
      right_format = 'RIGHT'
      add_newline = false
      status = { disabled = false, pipestatus = true, format = 'code $status ' }
      cmd_duration = { min_time = 200, format = 'timed ' }
      character = { format = 'here\\$ ' }
      """;

  /** Opens the shell with these, in this order. */
  static Desk shell(Desk desk, String shell, AddOn... addOns) {
    for (AddOn addOn : addOns) {
      desk.rc(shell, addOn.rc(desk, shell));
    }
    return desk.shell(shell);
  }

  private String rc(Desk desk, String shell) {
    return switch (this) {
      case VI -> byShell(shell, "set -o vi", "bindkey -v", "fish_vi_key_bindings");
      case DEBIAN -> {
        Programs.requireFile("/usr/share/bash-completion/bash_completion");
        yield byShell(shell, source("/etc/skel/.bashrc") + "PS1='here$ '", "", "");
      }
      case FZF -> {
        Programs.require("fzf");
        yield source("/usr/share/doc/fzf/examples/key-bindings." + shell)
            + byShell(shell, "", "", "fzf_key_bindings");
      }
      case DIRENV -> evaluate(shell, "direnv", "hook");
      case ZOXIDE -> evaluate(shell, "zoxide", "init");
      case STARSHIP -> {
        desk.write(".config/starship.toml", STARSHIP_CONFIG);
        // bash would show root a # for the prompt's $.
        yield evaluate(shell, "starship", "init")
            + byShell(shell, "\nPROMPT_COMMAND+=('PS1=${PS1//\\\\$/$}')", "", "");
      }
      case SUGGESTIONS ->
          shell.equals("zsh")
              ? source("/usr/share/zsh-autosuggestions/zsh-autosuggestions.zsh")
                  + source("/usr/share/zsh-syntax-highlighting/zsh-syntax-highlighting.zsh")
              : "";
    };
  }

  static String source(String file) {
    return "source " + Programs.requireFile(file) + "\n";
  }

  private static String evaluate(String shell, String program, String verb) {
    String command = Programs.require(program) + " " + verb + " " + shell;
    return shell.equals("fish") ? command + " | source" : "eval \"$(" + command + ")\"";
  }

  private static String byShell(String shell, String bash, String zsh, String fish) {
    return switch (shell) {
      case "bash" -> bash;
      case "zsh" -> zsh;
      default -> fish;
    };
  }
}
