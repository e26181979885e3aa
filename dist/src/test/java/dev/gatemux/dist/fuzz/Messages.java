package dev.gatemux.dist.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.agents.run.link.Ask;
import dev.gatemux.agents.run.link.Asks;
import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.agents.run.link.Pending;
import dev.gatemux.agents.run.link.Replies;
import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.dist.wire.Message;
import dev.gatemux.dist.wire.Wire;
import dev.gatemux.gate.agent.Privacy;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.ToolUse;
import java.net.ProtocolException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** Targets for what crosses the socket. The only way to refuse bytes is a ProtocolException. */
final class Messages {
  private static final String REFUSED = "refused";

  private Messages() {}

  /** However a stream is cut, it is the same messages, and each survives being sent again. */
  static boolean wire(byte[] input) {
    List<String> messages = read(input, _ -> input.length);
    assertThat(read(input, Screens::pieceAt)).isEqualTo(messages);
    List<String> taken = messages.stream().filter(each -> !each.equals(REFUSED)).toList();
    byte[] again = HexFormat.of().parseHex(String.join("", taken));
    assertThat(read(again, _ -> again.length)).isEqualTo(taken);
    return !taken.isEmpty();
  }

  private static List<String> read(byte[] input, IntUnaryOperator piece) {
    List<String> messages = new ArrayList<>();
    Wire wire = new Wire();
    try {
      for (int at = 0; at < input.length; at += piece.applyAsInt(at)) {
        byte[] bytes =
            Arrays.copyOfRange(input, at, Math.min(input.length, at + piece.applyAsInt(at)));
        wire.feed(bytes, bytes.length);
        for (Message message = wire.next(); message != null; message = wire.next()) {
          messages.add(HexFormat.of().formatHex(Wire.encode(message)));
        }
      }
    } catch (ProtocolException e) {
      messages.add(REFUSED);
    }
    return messages;
  }

  /** As an agent's call and as the reply to one. Either survives being sent again. */
  static boolean link(byte[] input) throws ProtocolException {
    Ask ask = decoded(Asks::decode, input);
    if (ask != null) {
      assertThat(Asks.decode(Asks.encode(ask))).isEqualTo(ask);
    }
    Reply reply = decoded(Replies::decode, input);
    if (reply != null) {
      assertThat(Replies.decode(Replies.encode(reply))).isEqualTo(reply);
    }
    return ask != null || reply != null;
  }

  private interface Decoder<T> {
    T decode(byte[] bytes) throws ProtocolException;
  }

  private static <T> T decoded(Decoder<T> decoder, byte[] input) {
    try {
      return decoder.decode(input);
    } catch (ProtocolException refused) {
      return null;
    }
  }

  static List<byte[]> wireSeeds() {
    byte[] bytes = {1, 2};
    return Stream.of(
            new Message.Hello(Wire.PROTOCOL),
            new Message.Command("/a", Map.of("A", "é=b"), List.of("new", "", "-d")),
            new Message.Input(bytes),
            new Message.Output(bytes),
            new Message.Agent(7, bytes),
            new Message.Resized(),
            new Message.Exit(2))
        .map(Wire::encode)
        .toList();
  }

  static List<byte[]> linkSeeds() {
    Duration time = Duration.ofSeconds(90);
    Path folder = Path.of("/a b");
    var ruling = new Reply.Ruling(Reply.Ruling.Result.APPROVED, "Profile", "why", "edited");
    Stream<Ask> asks =
        Stream.of(
            new Ask.Open(
                new Opening(
                    Opening.Kind.HOOK, "a", "s", Mode.PLAN, folder, Map.of("A", "€"), time, true)),
            new Ask.Run("ls", time, null),
            new Ask.Step(ToolUse.move("move_file", "a", "b"), "diff", List.of("one", "")),
            new Ask.Readable(List.of("a")),
            new Ask.Read("%1", 5));
    Stream<Reply> replies =
        Stream.of(
            new Reply.Welcome("run", "a", Mode.AUTO, folder),
            new Reply.Ran(ruling, Reply.Ran.Ending.TIMED_OUT, "%1", 1, "output"),
            new Reply.Readable(List.of(Privacy.Level.values())),
            new Reply.Progress(Pending.Stage.RUNNING),
            new Reply.Panes(List.of(new Reply.Pane("%1", true, "ssh", "host", null))),
            new Reply.Plan(Reply.Plan.Choice.REVISE, "more"));
    return Stream.concat(asks.map(Asks::encode), replies.map(Replies::encode)).toList();
  }
}
