package dev.gatemux.dist.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WireTest {
  private static final List<Message> EVERY_KIND =
      List.of(
          new Message.Hello(7),
          new Message.Output(new byte[] {0, -1}),
          new Message.Complaint(new byte[] {1}),
          new Message.Exit(20),
          new Message.Command("/a b", Map.of("A", "x=y", "B", ""), List.of("send", "", "é=1", "")),
          new Message.Command("/", Map.of(), List.of()),
          new Message.Input(new byte[0]),
          new Message.Attached(),
          new Message.Terminal(),
          new Message.Resized(),
          new Message.Leaving(),
          new Message.Agent(3, new byte[] {0, 9}));

  @Test
  void everyMessageSurvivesArrivingAByteAtATime() throws Exception {
    Wire wire = new Wire();
    List<Message> received = new ArrayList<>();
    for (Message message : EVERY_KIND) {
      for (byte b : Wire.encode(message)) {
        wire.feed(new byte[] {b}, 1);
        Message next = wire.next();
        if (next != null) {
          received.add(next);
        }
      }
    }
    assertThat(received).usingRecursiveComparison().isEqualTo(EVERY_KIND);
    assertThat(received)
        .zipSatisfy(EVERY_KIND, (got, sent) -> assertThat(got).hasSameClassAs(sent));
    assertThat(received.stream().map(Object::getClass).distinct())
        .hasSameSizeAs(Message.class.getPermittedSubclasses());
  }

  @Test
  void anOversizedMessageIsRefusedByItsHeader() {
    Wire wire = new Wire();
    wire.feed(new byte[] {'I', 0x7f, 0, 0, 0}, 5);
    assertThatThrownBy(wire::next).hasMessageContaining("over the limit");
  }

  @Test
  void damageGivesAMessageOrAProtocolErrorAndNothingElse() {
    Random random = new Random(2);
    int refused = 0;
    for (int i = 0; i < 5000; i++) {
      byte[] bytes = Wire.encode(EVERY_KIND.get(i % EVERY_KIND.size()));
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 3 : 256);
      Wire wire = new Wire();
      wire.feed(bytes, bytes.length);
      try {
        wire.next();
      } catch (ProtocolException expected) {
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }
}
