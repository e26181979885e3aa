package dev.gatemux.agents.run.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatemux.gate.agent.Privacy;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.ToolUse;
import java.net.ProtocolException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BytesTest {
  private static final String TEXT = "a\0b\n€😀";
  private static final Duration TIME = Duration.ofSeconds(90);
  private static final Path FOLDER = Path.of("/a b");

  @Test
  void everyCallComesBackWholeAndNoPartOfOneIsTaken() throws ProtocolException {
    List<Ask> asks =
        List.of(
            new Ask.Open(
                new Opening(
                    Opening.Kind.HOOK,
                    TEXT,
                    "s",
                    Mode.PLAN,
                    FOLDER,
                    Map.of("A", TEXT),
                    TIME,
                    true)),
            new Ask.Run(TEXT, TIME, null),
            new Ask.Step(ToolUse.move("move_file", TEXT, "to"), "diff", List.of("one", "")),
            new Ask.Judge(TEXT),
            new Ask.Readable(List.of(TEXT)),
            new Ask.Panes(),
            new Ask.Read("%1", 5),
            new Ask.Propose(TEXT),
            new Ask.Cancel(),
            new Ask.Exited(-1));
    assertThat(asks).hasSameSizeAs(Ask.class.getPermittedSubclasses());
    for (Ask ask : asks) {
      byte[] bytes = Asks.encode(ask);
      assertThat(Asks.decode(bytes)).isEqualTo(ask);
      for (int length = 0; length < bytes.length; length++) {
        byte[] part = Arrays.copyOf(bytes, length);
        assertThatThrownBy(() -> Asks.decode(part)).isInstanceOf(ProtocolException.class);
      }
    }
  }

  @Test
  void aNegativeTimeIsMalformed() {
    byte[] bytes = new Fields.Writer().number('R').text("ls").number(-1).flag(false).bytes();
    assertThatThrownBy(() -> Asks.decode(bytes)).isInstanceOf(ProtocolException.class);
  }

  @Test
  void everyReplyComesBackWhole() throws ProtocolException {
    var ruling = new Reply.Ruling(Reply.Ruling.Result.APPROVED, "Profile", TEXT, "edited");
    List<Reply> replies =
        List.of(
            new Reply.Welcome("run", TEXT, Mode.AUTO, FOLDER),
            ruling,
            new Reply.Ran(ruling, Reply.Ran.Ending.TIMED_OUT, "%1", null, TEXT),
            new Reply.Readable(List.of(Privacy.Level.values())),
            new Reply.Progress(Pending.Stage.RUNNING),
            new Reply.Panes(List.of(new Reply.Pane("%1", true, "ssh", "host", null))),
            new Reply.Screen("%1", TEXT),
            new Reply.Plan(Reply.Plan.Choice.REVISE, TEXT),
            new Reply.Failure(TEXT));
    assertThat(replies).hasSameSizeAs(Reply.class.getPermittedSubclasses());
    for (Reply reply : replies) {
      assertThat(Replies.decode(Replies.encode(reply))).isEqualTo(reply);
    }
  }
}
