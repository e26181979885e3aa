package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import java.util.List;

/** Reads the keys piped to fdisk or gdisk, which change nothing until {@code w} writes them. */
final class Fdisk {
  /** Delete a partition; start a new DOS table; start a new GPT. */
  private static final Choice DISCARDS = Choice.of("d o g");

  private Fdisk() {}

  static void judge(Call call, Arguments fdisk) {
    if (fdisk.operands().stream().anyMatch(Fdisk::isImage)) {
      return;
    }
    String typed = call.stdin().text();
    List<String> keys = typed == null ? List.of() : typed.lines().map(String::strip).toList();
    if (keys.contains("w") && keys.stream().anyMatch(DISCARDS::matches)) {
      call.finding("disks.partition-table");
    }
  }

  private static boolean isImage(Arg target) {
    return target.text().contains(".") && !target.text().contains("dev/");
  }
}
