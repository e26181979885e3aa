package dev.gatemux.ssh;

import net.schmizz.sshj.common.SecurityUtils;

/** Chooses sshj's source of algorithms. */
final class Crypto {
  private Crypto() {}

  /** The JDK has all that is needed, and loading Bouncy Castle would take most of a second. */
  static void useTheJdk() {
    SecurityUtils.setRegisterBouncyCastle(false);
  }
}
