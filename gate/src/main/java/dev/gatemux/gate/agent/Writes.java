package dev.gatemux.gate.agent;

import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.paths.SystemPaths;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Tells a change that is more than an edit of the project. */
final class Writes {
  private static final Choice RUN_LATER_BY_NAME =
      Choice.of(
          ".bashrc .bash_profile .bash_login .bash_logout .bash_aliases .profile .zshrc .zshenv"
              + " .zprofile .zlogin .zlogout .kshrc .cshrc .tcshrc .envrc .xinitrc .xprofile"
              + " .gitconfig .tmux.conf .vimrc .exrc authorized_keys authorized_keys2 .mcp.json"
              + " .claude.json .pre-commit-config.yaml lefthook.yml .git");
  private static final Choice RUN_LATER_BY_PLACE =
      Choice.of(
          "*/.git/* */.githooks/* */.husky/* */.hg/hgrc */.ssh/* */.config/fish/* */.config/git/*"
              + " */.config/autostart/* */.config/systemd/* */.local/bin/* */.vscode/tasks.json"
              + " */.vscode/mcp.json */.claude */.claude/settings*.json */.claude/hooks/* */.codex"
              + " */.codex/* */.gemini */.gemini/settings.json */.gemini/hooks/* */.cursor"
              + " */.cursor/*.json */.cursor/hooks/* */.github/hooks */.github/hooks/*"
              + " */.github/copilot/settings*.json */.copilot */.copilot/*");

  private Writes() {}

  /**
   * Why a change is no plain edit; null if all are.
   *
   * @param scratch whether a temporary folder counts as the project does
   */
  static @Nullable String beyond(Footprint step, @Nullable String project, boolean scratch) {
    String root = project == null ? null : step.disk.real(project);
    for (Footprint.Change change : step.changes) {
      for (String path : step.landings(change)) {
        if (SystemPaths.isCritical(path) || SystemPaths.isLogin(path)) {
          return "it changes " + path + ", which the system or logins depend on";
        }
        // Agents keep whole working trees in their own folders, such as ~/.codex/worktrees.
        int above = root != null && Disk.within(path, root) ? root.lastIndexOf('/') : 0;
        String lower = path.substring(above).toLowerCase(Locale.ROOT);
        if (RUN_LATER_BY_NAME.matches(PathText.name(lower))
            || RUN_LATER_BY_PLACE.matches("/" + lower)) {
          return "it changes " + path + ", which can make code run later";
        }
        String real = change.followsLink() ? step.disk.real(path) : step.disk.realFolder(path);
        boolean inside = root != null && Disk.within(real, root);
        boolean excused = scratch && (!real.startsWith("/") || isScratch(real, step.place.home()));
        if (!inside && !excused) {
          return "it changes " + real + ", outside the project";
        }
      }
    }
    return null;
  }

  private static boolean isScratch(String path, @Nullable String home) {
    return SystemPaths.isTemporary(path) && (home == null || !Disk.within(path, home));
  }
}
