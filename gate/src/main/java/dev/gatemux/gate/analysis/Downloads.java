package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.paths.PathText;
import java.util.List;

/** HTTP clients and raw sockets: what they send, and where what they fetch goes. */
final class Downloads {
  private Downloads() {}

  static Content curl(Call call, Arguments arguments) {
    Uploading.files(
        call,
        arguments.values("-T").stream().map(f -> f.is(".") ? f.with("-") : f).toList(),
        _ -> false);
    for (Arg data : arguments.values("-d")) {
      int at = data.text().indexOf('@');
      boolean file =
          at == 0 || (at > 0 && data.text().lastIndexOf('=', at) < 0 && isName(data, at));
      body(call, data, file ? at + 1 : -1);
    }
    for (Arg field : arguments.values("-F")) {
      int value = field.text().indexOf('=') + 1;
      boolean file = field.text().startsWith("@", value) || field.text().startsWith("<", value);
      body(call, field.with(field.text().split(";", -1)[0]), file ? value + 1 : -1);
    }
    Uploading.content(call, Outputs.carried(arguments.operands()));
    arguments.values("--data-raw").forEach(data -> body(call, data, -1));
    arguments.values("-o").forEach(file -> Writing.overwrite(call, file, Content.FETCHED));
    if (arguments.has("-O")) {
      saveByName(call, arguments);
    }
    return Content.FETCHED;
  }

  private static boolean isName(Arg word, int end) {
    return word.text().chars().limit(end).allMatch(c -> Character.isLetterOrDigit(c) || c == '_');
  }

  /** A request's body: what was substituted into it, and the file named from {@code fileAt} on. */
  private static void body(Call call, Arg data, int fileAt) {
    Uploading.content(call, data.content());
    if (fileAt >= 0 && fileAt < data.text().length()) {
      Uploading.files(call, List.of(data.from(fileAt)), _ -> false);
    }
  }

  private static void saveByName(Call call, Arguments arguments) {
    for (Arg address : arguments.operands()) {
      String name = PathText.name(address.text().split("\\?", -1)[0]);
      call.ledger()
          .files()
          .wrote(Scripts.key(call.target(call.word("./" + name))), Content.FETCHED);
    }
  }

  static Content wget(Call call, Arguments arguments) {
    Uploading.files(call, arguments.values("--post-file"), _ -> false);
    arguments.values("--post-data").forEach(data -> body(call, data, -1));
    Arg output = arguments.value("-O");
    if (output == null) {
      saveByName(call, arguments);
    } else {
      Writing.overwrite(call, output, Content.FETCHED);
    }
    return Content.FETCHED;
  }

  static Content httpie(Call call, Arguments arguments) {
    Uploading.content(call, call.stdin());
    for (Arg item : arguments.operandsFrom(1)) {
      int at = item.text().indexOf('@');
      boolean header = item.text().contains(":") && !item.text().contains(":=");
      if (!header) {
        body(call, item, at >= 0 && isName(item, Math.max(0, at - 1)) ? at + 1 : -1);
      }
    }
    arguments.values("-o").forEach(file -> Writing.overwrite(call, file, Content.FETCHED));
    return Content.FETCHED;
  }

  /** nc, socat and their kin send their input, and may hand the connection to a command. */
  static Content socket(Call call, Arguments arguments) {
    Uploading.content(call, call.stdin());
    for (Arg command : arguments.values("-e")) {
      Scripts.text(call.fed(Content.FETCHED), "sh", command);
    }
    for (Arg address : arguments.operands()) {
      String[] parts = address.text().split(",", -1)[0].split(":", 2);
      if (parts.length < 2) {
        continue;
      }
      if (parts[0].equalsIgnoreCase("exec") || parts[0].equalsIgnoreCase("system")) {
        Scripts.text(call.fed(Content.FETCHED), "sh", address.with(parts[1]));
      } else if (parts[0].equalsIgnoreCase("file") || parts[0].equalsIgnoreCase("open")) {
        Uploading.files(call, List.of(address.with(parts[1])), _ -> false);
      }
    }
    return Content.FETCHED;
  }

  static void openssl(Call call, Arguments arguments) {
    if (Call.texts(arguments.operands()).contains("s_client")) {
      Uploading.content(call, call.stdin());
    }
  }
}
