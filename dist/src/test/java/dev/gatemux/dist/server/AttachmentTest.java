package dev.gatemux.dist.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.RunningLoop;
import dev.gatemux.panes.os.Tty;
import dev.gatemux.tui.frame.OuterTerminal;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class AttachmentTest {
  private static final int FLAGS = Descriptor.READ_WRITE | Descriptor.NON_BLOCKING;

  @Test
  void aKilledClientsTerminalIsPutRightThoughItIsFull() throws IOException {
    try (RunningLoop running = new RunningLoop();
        Descriptor screen = Descriptor.open(Path.of("/dev/ptmx"), FLAGS)) {
      Descriptor terminal = Descriptor.open(Path.of(new Tty(screen).unlock()), FLAGS);
      running.run(
          () -> {
            Attachment attachment = new Attachment(running.loop(), terminal, _ -> {}, _ -> {});
            int written;
            do {
              written = terminal.write(new byte[] {'x'}, 0, 1);
            } while (written > 0);
            attachment.leave();
            attachment.restore();
          });
      assertThat(new Tty(screen).gathersLines()).isTrue();

      StringBuilder shown = new StringBuilder();
      byte[] chunk = new byte[4096];
      await()
          .until(
              () -> {
                int count;
                while ((count = screen.read(chunk, 0, chunk.length)) > 0) {
                  shown.append(new String(chunk, 0, count, UTF_8));
                }
                return count == Descriptor.ENDED;
              });
      assertThat(shown).endsWith(new String(OuterTerminal.leave(), UTF_8));
    }
  }
}
