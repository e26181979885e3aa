package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.paths.Secrets;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Target;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Judges data that leaves the machine: it must hold no secret. */
final class Uploading {
  private static final int MAX_DEPTH = 12;
  private static final int MAX_ENTRIES = 20_000;
  private static final Choice ANSIBLE_SENDS = Choice.of("*copy *template *synchronize");

  private Uploading() {}

  /** Files and whole folders; {@code skipped} is given paths relative to a folder. */
  static void files(Call call, List<Arg> paths, Predicate<String> skipped) {
    for (Arg path : paths) {
      if (path.is("-") || path.text().startsWith("/dev/")) {
        content(call, Reading.content(call, List.of(path)));
      } else if (Transfers.remote(path.text()) == null) {
        Target target = call.target(path);
        call.finding("transfers.upload", path.text());
        send(call, target, skipped);
        Content written = call.ledger().files().written(Scripts.key(target));
        if (written != null) {
          content(call, written);
        }
      }
    }
  }

  /** The {@code src=} of Ansible's copy module and its kin. */
  static void ansible(Call call, Arguments ansible) {
    Arg module = ansible.value("-m");
    Arg given = ansible.value("-a");
    if (module == null || given == null || !ANSIBLE_SENDS.matches(module.text())) {
      return;
    }
    for (String setting : given.text().split(" ", -1)) {
      if (setting.startsWith("src=")) {
        files(call, List.of(given.with(setting.substring("src=".length()))), _ -> false);
      } else if (setting.startsWith("dest=/")) {
        Arg file = given.with(setting.substring("dest=".length()));
        Writing.overwrite(call.inContainer("the inventory's hosts"), file, Content.UNKNOWN);
      }
    }
  }

  /** Data in a pipe or a substitution. */
  static void content(Call call, Content content) {
    for (Arg file : content.files()) {
      send(
          call,
          new Target(file.text(), call.site().machine().name(), file.known(), file.glob()),
          _ -> false);
    }
  }

  private static void send(Call call, Target target, Predicate<String> skipped) {
    String secret = secretIn(call, target, skipped);
    call.effect(new Effect.Uploads(target, call.lineSpan()));
    if (secret != null) {
      call.finding("transfers.secret", secret);
    }
  }

  private static @Nullable String secretIn(Call call, Target target, Predicate<String> skipped) {
    for (String path : Reading.matches(call, target)) {
      if (Secrets.isSecret(path)) {
        return path;
      }
      if (!target.known()) {
        continue;
      }
      String real = call.files().real(path);
      if (Secrets.isSecret(real)) {
        return real;
      }
      for (String inside : call.files().below(path, MAX_DEPTH, MAX_ENTRIES)) {
        if (Secrets.isSecret(path + "/" + inside) && !skipped.test(inside)) {
          return path + "/" + inside;
        }
      }
    }
    return null;
  }
}
