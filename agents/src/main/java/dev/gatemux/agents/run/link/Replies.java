package dev.gatemux.agents.run.link;

import dev.gatemux.gate.agent.Privacy;
import dev.gatemux.gate.policy.Mode;
import java.net.ProtocolException;
import java.util.ArrayList;

/** Replies as bytes: a letter, and then the fields. */
public final class Replies {
  private Replies() {}

  public static byte[] encode(Reply reply) {
    var out = new Fields.Writer();
    switch (reply) {
      case Reply.Welcome it ->
          out.number('W')
              .text(it.run())
              .text(it.name())
              .choice(it.mode())
              .text(it.project().toString());
      case Reply.Ruling it -> write(it, out.number('G'));
      case Reply.Ran it -> {
        write(it.ruling(), out.number('R'));
        out.choice(it.ending()).text(it.pane()).flag(it.exit() != null);
        if (it.exit() != null) {
          out.number(it.exit());
        }
        out.text(it.output());
      }
      case Reply.Readable it -> {
        out.number('A').number(it.levels().size());
        it.levels().forEach(out::choice);
      }
      case Reply.Progress it -> out.number('N').choice(it.stage());
      case Reply.Panes it -> {
        out.number('L').number(it.panes().size());
        for (Reply.Pane pane : it.panes()) {
          out.text(pane.id()).flag(pane.own()).text(pane.program());
          out.textIfAny(pane.host()).textIfAny(pane.folder());
        }
      }
      case Reply.Screen it -> out.number('S').text(it.pane()).text(it.text());
      case Reply.Plan it -> out.number('P').choice(it.choice()).text(it.note());
      case Reply.Failure it -> out.number('F').text(it.message());
    }
    return out.bytes();
  }

  public static Reply decode(byte[] bytes) throws ProtocolException {
    var in = new Fields.Reader(bytes);
    return switch (in.number()) {
      case 'W' -> new Reply.Welcome(in.text(), in.text(), in.choice(Mode.values()), in.path());
      case 'G' -> ruling(in);
      case 'R' ->
          new Reply.Ran(
              ruling(in),
              in.choice(Reply.Ran.Ending.values()),
              in.text(),
              in.flag() ? in.number() : null,
              in.text());
      case 'A' -> levels(in);
      case 'N' -> new Reply.Progress(in.choice(Pending.Stage.values()));
      case 'L' -> panes(in);
      case 'S' -> new Reply.Screen(in.text(), in.text());
      case 'P' -> new Reply.Plan(in.choice(Reply.Plan.Choice.values()), in.text());
      case 'F' -> new Reply.Failure(in.text());
      default -> throw Fields.malformed();
    };
  }

  private static void write(Reply.Ruling ruling, Fields.Writer out) {
    out.choice(ruling.result()).text(ruling.check()).text(ruling.explanation());
    out.textIfAny(ruling.edited());
  }

  private static Reply.Ruling ruling(Fields.Reader in) throws ProtocolException {
    return new Reply.Ruling(
        in.choice(Reply.Ruling.Result.values()), in.text(), in.text(), in.textIfAny());
  }

  private static Reply.Readable levels(Fields.Reader in) throws ProtocolException {
    var levels = new ArrayList<Privacy.Level>();
    for (int left = in.count(); left > 0; left--) {
      levels.add(in.choice(Privacy.Level.values()));
    }
    return new Reply.Readable(levels);
  }

  private static Reply.Panes panes(Fields.Reader in) throws ProtocolException {
    var panes = new ArrayList<Reply.Pane>();
    for (int left = in.count(); left > 0; left--) {
      panes.add(new Reply.Pane(in.text(), in.flag(), in.text(), in.textIfAny(), in.textIfAny()));
    }
    return new Reply.Panes(panes);
  }
}
