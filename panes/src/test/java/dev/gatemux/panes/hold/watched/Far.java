package dev.gatemux.panes.hold.watched;

/** What a test finds at the other end of its login. */
enum Far {
  BASH("bash", "far$", "exec bash --rcfile .bashrc -i"),
  ZSH("zsh", "far%", "exec zsh -d"),
  FISH("fish", "far>", "exec fish"),
  DASH("dash", "sh$", "PS1='sh$ ' exec dash -i"),
  /** The right-hand pane of a split window, with a prompt whose arrow comes first. */
  TMUX("tmux", "➜  far", "exec tmux -u -f .tmux.conf new-session cat \\; split-window -h -l 60"),
  SCREEN(
      "screen",
      "far$",
      "SCREENDIR=$PWD/.screen exec screen -q -c .screenrc bash --rcfile .bashrc -i"),
  MOSH("mosh-server", "far$", "");

  final String program;
  final String prompt;
  final String commandLine;

  Far(String program, String prompt, String commandLine) {
    this.program = program;
    this.prompt = prompt;
    this.commandLine = commandLine;
  }

  /** Whether a paste's brackets might not reach the shell, so that it is judged as it is pasted. */
  boolean stripsPastes() {
    return this == TMUX || this == MOSH;
  }
}
