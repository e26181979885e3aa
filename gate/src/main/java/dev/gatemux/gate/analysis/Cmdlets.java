package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Content;
import java.util.List;
import java.util.stream.Stream;

/** What PowerShell's cmdlets pipe to one another, when they are typed on a shell's line. */
final class Cmdlets {
  private Cmdlets() {}

  /** {@code Get-ChildItem} or {@code Get-Process}: with no filter, everything in its place. */
  static Content list(Call call, Arguments arguments) {
    if (Stream.of("-filter", "-include", "-exclude", "-name", "-id").anyMatch(arguments::has)) {
      return Content.UNKNOWN;
    }
    List<Arg> places =
        Stream.concat(arguments.values("-path").stream(), arguments.operands().stream()).toList();
    return switch (places.size()) {
      case 0 -> Content.ofNames(List.of(call.word("").pattern("*")));
      case 1 -> Content.ofNames(List.of(inside(places.getFirst())));
      default -> Content.UNKNOWN;
    };
  }

  static void remove(Call call, Arguments arguments) {
    if (!call.stdin().names().isEmpty()) {
      Deleting.paths(call, call.stdin().names(), arguments.has("-recurse"), "");
    }
  }

  static void stop(Call call) {
    if (call.stdin().names().stream().anyMatch(name -> name.is("*"))) {
      call.finding("windows.kill-system");
    }
  }

  private static Arg inside(Arg folder) {
    return folder.glob() ? folder : folder.pattern(folder.text() + "/*");
  }
}
