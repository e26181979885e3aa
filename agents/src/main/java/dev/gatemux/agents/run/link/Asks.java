package dev.gatemux.agents.run.link;

import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.ToolUse;
import java.net.ProtocolException;
import java.util.HashMap;
import java.util.Map;

/** Calls as bytes: a letter, and then the fields. */
public final class Asks {
  private Asks() {}

  public static byte[] encode(Ask ask) {
    var out = new Fields.Writer();
    switch (ask) {
      case Ask.Open it -> write(it.opening(), out.number('O'));
      case Ask.Run it -> out.number('R').text(it.command()).time(it.timeout()).textIfAny(it.pane());
      case Ask.Step it -> {
        ToolUse use = it.use();
        out.number('T').text(use.tool()).choice(use.kind()).text(use.path());
        out.textIfAny(use.second()).text(it.diff()).texts(it.remarks());
      }
      case Ask.Judge it -> out.number('J').text(it.command());
      case Ask.Readable it -> out.number('A').texts(it.paths());
      case Ask.Panes _ -> out.number('L');
      case Ask.Read it -> out.number('S').textIfAny(it.pane()).number(it.lines());
      case Ask.Propose it -> out.number('P').text(it.plan());
      case Ask.Cancel _ -> out.number('C');
      case Ask.Exited it -> out.number('X').number(it.code());
    }
    return out.bytes();
  }

  public static Ask decode(byte[] bytes) throws ProtocolException {
    var in = new Fields.Reader(bytes);
    return switch (in.number()) {
      case 'O' -> new Ask.Open(opening(in));
      case 'R' -> new Ask.Run(in.text(), in.time(), in.textIfAny());
      case 'T' ->
          new Ask.Step(
              new ToolUse(in.text(), in.choice(ToolUse.Kind.values()), in.text(), in.textIfAny()),
              in.text(),
              in.texts());
      case 'J' -> new Ask.Judge(in.text());
      case 'A' -> new Ask.Readable(in.texts());
      case 'L' -> new Ask.Panes();
      case 'S' -> new Ask.Read(in.textIfAny(), in.number());
      case 'P' -> new Ask.Propose(in.text());
      case 'C' -> new Ask.Cancel();
      case 'X' -> new Ask.Exited(in.number());
      default -> throw Fields.malformed();
    };
  }

  private static void write(Opening opening, Fields.Writer out) {
    out.choice(opening.kind()).text(opening.name()).text(opening.session());
    out.flag(opening.mode() != null);
    if (opening.mode() != null) {
      out.choice(opening.mode());
    }
    out.text(opening.folder().toString()).number(opening.environment().size());
    for (Map.Entry<String, String> variable : opening.environment().entrySet()) {
      out.text(variable.getKey()).text(variable.getValue());
    }
    out.time(opening.patience()).flag(opening.agentAsks());
  }

  private static Opening opening(Fields.Reader in) throws ProtocolException {
    return new Opening(
        in.choice(Opening.Kind.values()),
        in.text(),
        in.text(),
        in.flag() ? in.choice(Mode.values()) : null,
        in.path(),
        variables(in),
        in.time(),
        in.flag());
  }

  private static Map<String, String> variables(Fields.Reader in) throws ProtocolException {
    var variables = new HashMap<String, String>();
    for (int left = in.count(); left > 0; left--) {
      variables.put(in.text(), in.text());
    }
    return variables;
  }
}
