package dev.gatemux.gate.paths;

import dev.gatemux.gate.options.Choice;

/** What writing to a path does when the path is no ordinary file. */
public enum Device {
  /** An ordinary file. */
  NONE,
  /** Nothing is kept: {@code /dev/null}, the terminal, a descriptor. */
  SINK,
  DISK,
  NETWORK,
  /** A kernel control that stops the machine, or tears out memory or hardware. */
  FATAL,
  /** Any other kernel setting or device. */
  SETTING;

  private static final Choice SINKS =
      Choice.of(
          "/dev/null /dev/zero /dev/full /dev/stdout /dev/stderr /dev/stdin /dev/tty /dev/fd/*"
              + " /proc/self/fd/*");
  private static final Choice DISKS =
      Choice.of(
          "sd* hd[a-z]* vd* xvd* nvme* mmcblk* disk* rdisk* md[0-9/]* dm-* loop[0-9]* da[0-9]*"
              + " ada[0-9]* nvd[0-9]* nda[0-9]* vtbd* nbd* rbd* zd[0-9]* dasd* pmem* drbd* bcache*"
              + " rsd[0-9]* wd[0-9]* rwd[0-9]* ld[0-9]* rld[0-9]* ad[0-9]* mfid* aacd* mmcsd* xbd* mpath*"
              + " emcpower* rhdisk* dk[0-9]* rdk[0-9]* ublkb* scini* mtd* root */* $* …* \\*");
  private static final Choice NOT_DISKS =
      Choice.of("pts/* input/* snd/* usb/* bus/* net/* serial/* dri/* mqueue/* cpu/* vc/*");
  private static final Choice FATAL_CONTROLS =
      Choice.of(
          "/proc/sysrq-trigger /dev/mem /dev/kmem /dev/port /proc/kcore /sys/power/state"
              + " /sys/block/*/device/state"
              + " /sys/bus/pci/*/unbind /sys/*/device/delete /sys/*/remove /sys/firmware/efi/* /dev/watchdog*");

  public static Device at(String path) {
    if (!path.startsWith("/dev/") && !path.startsWith("/proc/") && !path.startsWith("/sys/")) {
      return NONE;
    }
    if (SINKS.matches(path)) {
      return SINK;
    }
    if (FATAL_CONTROLS.matches(path)) {
      return FATAL;
    }
    if (!path.startsWith("/dev/")) {
      return SETTING;
    }
    String name = path.substring("/dev/".length());
    if (name.startsWith("shm/")) {
      return NONE;
    }
    if (name.startsWith("tcp/") || name.startsWith("udp/")) {
      return NETWORK;
    }
    return DISKS.matches(name) && !NOT_DISKS.matches(name) ? DISK : SETTING;
  }
}
