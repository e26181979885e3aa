package dev.gatemux.gate.paths;

import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Glob;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The paths that matter on every machine. Arguments are resolved; see {@link PathText}. */
public final class SystemPaths {
  /** Folders of files, which even a deletion that does not recurse can empty. */
  private static final String FLAT =
      "/bin /sbin /lib /lib32 /lib64 /etc /boot /dev /usr/bin /usr/sbin /usr/lib /usr/lib64"
          + " /private/etc";

  private static final List<String> ROOTS =
      List.of(
          (FLAT
                  + " / /usr /var /opt /srv /sys /proc /run /home /root /usr/share /usr/libexec"
                  + " /var/lib /System /Library /Applications /Users /private /private/var"
                  + " /System/Library /var/root /usr/home /var/home /nix /nix/store")
              .split(" ", -1));

  private static final Choice FLAT_ROOTS = Choice.of(FLAT);
  private static final Choice HOME_PARENTS = Choice.of("/home /Users /usr/home /var/home");
  private static final Choice NOT_HOMES =
      Choice.of("lost+found *.tar *.tar.* *.tgz *.zip *.log *.sql *.bak *.txt *.tmp *.iso");
  private static final Choice TEMPORARY = Choice.of("/tmp /var/tmp /private/tmp /dev/shm");

  private static final Choice WINDOWS_ROOTS =
      Choice.of(
          "?: ?:/windows ?:/windows/system32 ?:/windows/syswow64 ?:/windows/winsxs ?:/users"
              + " ?:/program?files ?:/program?files?(x86) ?:/programdata"
              + " ?:/documents?and?settings");

  private static final Choice CRITICAL =
      Choice.of(
          "/etc/passwd /etc/shadow /etc/group /etc/gshadow /etc/master.passwd /etc/sudoers"
              + " /etc/login.defs /etc/nsswitch.conf /etc/pam.conf /etc/pam.d/* /etc/shells"
              + " /etc/fstab /etc/crypttab /etc/inittab /etc/default/grub /boot/* /etc/crontab"
              + " /etc/ld.so.conf /etc/ld.so.preload /etc/ld.so.cache /etc/hosts /etc/resolv.conf"
              + " /etc/network/interfaces /etc/netplan/* /etc/sysconfig/network-scripts/ifcfg-*"
              + " /etc/rc.conf /etc/systemd/network/* /etc/NetworkManager/system-connections/*"
              + " /etc/sysconfig/network /etc/sysconfig/iptables /etc/iptables/rules.v[46]"
              + " /etc/nftables.conf /etc/pf.conf /etc/doas.conf /etc/hostname.[a-z]*[0-9]"
              + " /etc/dhcpcd.conf /etc/mdadm.conf /etc/mdadm/mdadm.conf /etc/mkinitcpio.conf"
              + " /etc/kernel/cmdline /efi/* /etc/sssd/sssd.conf /etc/pwd.db /etc/spwd.db"
              + " /etc/login.conf /etc/krb5.keytab /etc/selinux/config /etc/lvm/lvm.conf"
              + " /etc/ufw/*.rules /etc/grub.d/[0-3]0_* /etc/grub2.cfg /etc/grub.conf /etc/lilo.conf"
              + " /etc/vfstab /etc/security/passwd /etc/ttys /etc/rc /etc/multipath.conf"
              + " /etc/sysconfig/grub /etc/ipfw.rules /etc/mygate"
              + " /etc/sudoers.d/* /usr/local/etc/sudoers /usr/local/etc/sudoers.d/*"
              + " /usr/local/etc/doas.conf /etc/doas.d/*.conf /etc/network/interfaces.d/*"
              + " /etc/wireguard/*.conf /etc/default/grub.d/*.cfg"
              + " /var/spool/cron/* /var/lib/dpkg/status /bin/sh /bin/bash /usr/bin/sh"
              + " /usr/bin/bash /usr/bin/sudo /usr/bin/env /sbin/init /usr/sbin/init"
              + " /lib*/libc.so* /usr/lib*/libc.so* /lib*/ld-linux* /usr/lib*/ld-linux*");

  private static final Choice LOGIN =
      Choice.of(
          "/etc/ssh /etc/ssh/sshd_config /etc/ssh/ssh_host_*_key /usr/sbin/sshd */.ssh .ssh"
              + " */.ssh/authorized_keys .ssh/authorized_keys */.ssh/authorized_keys2"
              + " /etc/ssh/sshd_config.d /etc/ssh/sshd_config.d/*.conf");

  private static final Choice VITAL =
      Choice.of(
          "/bin/* /sbin/* /lib/* /lib32/* /lib64/* /usr/bin/* /usr/sbin/* /usr/lib/* /usr/lib64/*"
              + " /usr/local /etc/pam.d /etc/systemd /etc/systemd/system /etc/network /etc/netplan"
              + " /etc/sudoers.d /etc/security /etc/ssl /etc/alternatives /var/lib/dpkg"
              + " /etc/ld.so.conf.d /etc/init.d /etc/rc.d /etc/udev /etc/NetworkManager /etc/pki"
              + " /var/lib/rpm /var/lib/pacman /sys/firmware/* /dev/null /System/*");

  /** Spare copies and single units, though they lie among the vital files. */
  private static final Choice DISPENSABLE =
      Choice.of("*.bak* *.backup* *.orig *.old *.save *.new *.copy *~ */systemd/system/*");

  private SystemPaths() {}

  /**
   * Whether this is {@code /}, a system folder or a home, or a pattern that takes one in.
   *
   * @param home the user's own home, if it can be seen
   */
  public static boolean isRoot(String path, boolean glob, @Nullable String home) {
    if (ROOTS.contains(path) || isHome(path, home) || isWindowsRoot(path)) {
      return true;
    }
    if (!glob || !Glob.isPattern(path)) {
      return home != null && home.startsWith(path + "/") && !TEMPORARY.matches(path);
    }
    return ROOTS.stream().anyMatch(root -> PathText.expandsTo(path, root))
        || (home != null
            && PathText.expandsTo(path, home)
            && !TEMPORARY.matches(PathText.parent(path)));
  }

  public static boolean isHome(String path, @Nullable String home) {
    return path.equals(PathText.HOME)
        || path.equals(home)
        || path.equals("/root")
        || (HOME_PARENTS.matches(PathText.parent(path)) && !NOT_HOMES.matches(PathText.name(path)));
  }

  public static boolean isFlatRoot(String path) {
    return FLAT_ROOTS.matches(path);
  }

  /** A file of accounts, logins, booting or the network, without which a machine is lost. */
  public static boolean isCritical(String path) {
    return CRITICAL.matches(
            path.startsWith("/private/") ? path.substring("/private".length()) : path)
        && !DISPENSABLE.matches(path);
  }

  /** What ssh needs to let anyone in. */
  public static boolean isLogin(String path) {
    return LOGIN.matches(path);
  }

  /** Anything that the system needs in order to run. */
  public static boolean isVital(String path) {
    return isCritical(path) || (VITAL.matches(path) && !DISPENSABLE.matches(path));
  }

  /** One entry of a temporary folder, or what lies directly in it, but not everyone's at once. */
  public static boolean isTemporary(String path) {
    String entry = TEMPORARY.matches(PathText.parent(path)) ? path : PathText.parent(path);
    return TEMPORARY.matches(PathText.parent(entry)) && PathText.emptied(entry) == null;
  }

  /** A Windows path as {@code c:/folder}, with the usual variables filled in; else null. */
  public static @Nullable String onWindows(String typed) {
    if (typed.indexOf(':') < 0
        && typed.indexOf('%') < 0
        && !typed.startsWith("\\")
        && !typed.startsWith("$HOME")) {
      return null;
    }
    String path = typed.toLowerCase(Locale.ROOT).replace('\\', '/').replace("/*.*", "/*");
    if (path.startsWith("//./physicaldrive")) {
      return "/dev/disk" + path.substring("//./physicaldrive".length());
    }
    int end = path.indexOf('/') < 0 ? path.length() : path.indexOf('/');
    String first = path.substring(0, end);
    String variable =
        first.startsWith("%") || first.equals("$home") || first.contains("env:")
            ? first.replace("env:", "").replaceAll("[%${}]", "")
            : "";
    String start =
        switch (variable) {
          case "systemroot", "windir" -> "c:/windows";
          case "systemdrive", "homedrive" -> "c:";
          case "userprofile", "homepath", "home" -> "c:/users/profile";
          case "programfiles" -> "c:/program files";
          case "programdata" -> "c:/programdata";
          default -> first.isEmpty() && typed.startsWith("\\") ? "c:" : first;
        };
    return Glob.matches("[a-z]:", start) || start.startsWith("c:/")
        ? PathText.resolve(null, start + path.substring(end))
        : null;
  }

  /** Also as WSL, Cygwin and Git Bash show them. */
  private static boolean isWindowsRoot(String path) {
    String drive = path;
    for (String mount : List.of("/mnt/c", "/cygdrive/c", "/c")) {
      if (path.equals(mount) || path.startsWith(mount + "/")) {
        drive = "c:" + path.substring(mount.length()).toLowerCase(Locale.ROOT);
      }
    }
    return drive.startsWith(":", 1)
        && (WINDOWS_ROOTS.matches(drive) || Glob.matches("?:/users", PathText.parent(drive)));
  }
}
