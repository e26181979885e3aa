package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;

/** {@code aws ssm send-command}, whose shell lines lie in a list, as JSON or as AWS's shorthand. */
final class SendCommand {
  private static final String KEY = "commands";

  private SendCommand() {}

  static void judge(Call call, Arguments aws) {
    Arg parameters = aws.value("--parameters");
    int key = parameters == null ? -1 : parameters.text().indexOf(KEY);
    if (parameters == null || key < 0 || !Call.texts(aws.operands()).contains("send-command")) {
      return;
    }
    Arg instance = aws.value("--instance-ids");
    Destination target = Destination.parse(instance == null ? "another host" : instance.text());
    String script = lines(parameters.text().substring(key + KEY.length()));
    Scripts.text(call.onHost(target, true), Runs.SHELL, parameters.with(script));
  }

  /** The list's items, a line each, from the text that follows the key. */
  private static String lines(String afterKey) {
    int at = 0;
    while (at < afterKey.length() && "\"=:[ ".indexOf(afterKey.charAt(at)) >= 0) {
      at++;
    }
    boolean quoted = at > 1 && afterKey.charAt(at - 1) == '"';
    StringBuilder script = new StringBuilder();
    for (; at < afterKey.length() && (quoted || afterKey.charAt(at) != ']'); at++) {
      char c = afterKey.charAt(at);
      if (c == '\\' && at + 1 < afterKey.length()) {
        script.append(afterKey.charAt(++at));
      } else if (c == '"') {
        quoted = !quoted;
      } else {
        script.append(c == ',' && !quoted ? '\n' : c);
      }
    }
    return script.toString();
  }
}
