package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Choice;

/** The other names under which packagers install a tool: with a version, a prefix or a flavour. */
final class Namesakes {
  /** Not any tool, or a user's own {@code test1} and {@code sort2} would pass for safe. */
  private static final Choice VERSIONED =
      Choice.of(
          "psql pg_* dropdb mysql* mariadb* mongo* redis-cli sqlite kubectl helm oc kustomize"
              + " terraform tofu terragrunt pulumi docker docker-compose podman git rsync rclone"
              + " restic borg ruby node perl bash zsh ksh ansible* aws gcloud vault etcdctl rails");

  /** GNU's tools have a g in front on the BSDs and macOS. */
  private static final Choice GNU =
      Choice.of(
          "base32 base64 basename chgrp chroot cksum cmp comm cut df diff dirname echo expand expr"
              + " fold id install join kill md5sum mkdir mktemp nl nproc numfmt od paste printenv"
              + " printf pwd readlink realpath rmdir seq sha*sum shuf sleep tac test touch tr uname"
              + " uniq uptime wc whoami");

  private static final Choice FLAVOURS = Choice.of("remote static lima bin real orig");
  private static final String SNAP = "microk8s.";

  private Namesakes() {}

  /** The name that the catalogue would have for this one; itself if there is no other. */
  static String usualName(String name) {
    if (name.startsWith(SNAP)) {
      return name.substring(SNAP.length());
    }
    if (name.startsWith("g") && GNU.matches(name.substring(1))) {
      return name.substring(1);
    }
    int mark = Math.max(name.lastIndexOf('-'), name.lastIndexOf('.'));
    String plain =
        mark > 0 && FLAVOURS.matches(name.substring(mark + 1))
            ? name.substring(0, mark)
            : withoutVersion(name);
    return VERSIONED.matches(plain) ? plain : name;
  }

  private static String withoutVersion(String name) {
    int end = name.length();
    while (end > 0 && "0123456789.-_".indexOf(name.charAt(end - 1)) >= 0) {
      end--;
    }
    return name.substring(0, name.startsWith("-v", end - 2) ? end - 2 : end);
  }
}
