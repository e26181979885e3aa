package dev.gatemux.dist.server;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.os.Libc;
import dev.gatemux.panes.os.Platform;
import dev.gatemux.panes.os.PrivateFolder;
import dev.gatemux.panes.os.UnixSockets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The server's socket. It admits only this user, replaces a socket that a dead server left, and is
 * made again if a cleaner of temporary files removes it or its folder.
 */
final class Doorway implements AutoCloseable {
  private static final int EXCLUSIVE = 2;
  private static final int FILE_TYPE = 0170000;
  private static final int SOCKET = 0140000;

  /** Lets a cleaner finish with the folder first. */
  private static final Duration REPAIR_DELAY = Duration.ofMillis(50);

  private static final Duration RETRY_DELAY = Duration.ofSeconds(2);

  private final EventLoop loop;
  private final Path path;
  private final Path folder;
  private final Path privateFolder;
  private final Consumer<Descriptor> admitted;
  private Platform.@Nullable Removals removals;
  private EventLoop.@Nullable Timer repair;
  private @Nullable Listening listening;

  private record Listening(Descriptor socket, EventLoop.Watch watch, @Nullable Object file) {}

  Doorway(EventLoop loop, Path path, Path privateFolder, Consumer<Descriptor> admitted) {
    this.loop = loop;
    this.path = path;
    this.folder = Objects.requireNonNullElse(path.getParent(), path);
    this.privateFolder = privateFolder;
    this.admitted = admitted;
    try {
      Platform.Removals opened = Platform.CURRENT.removals();
      loop.watch(opened.descriptor(), () -> noticeRemoval(opened));
      removals = opened;
    } catch (IOException tooManyWatchers) {
      // It still serves, but a socket that is removed stays so.
    }
  }

  /** Starts listening, unless another server already does. */
  boolean open() throws IOException {
    PrivateFolder.ensure(privateFolder);
    // Servers that start together take turns, or one could remove the other's new socket as stale.
    try (Descriptor turn = Descriptor.open(privateFolder, Descriptor.READ_ONLY)) {
      Libc.function("flock").call(turn.number(), EXCLUSIVE);
      Descriptor other = UnixSockets.connect(path);
      if (other != null) {
        other.close();
        return false;
      }
      removeStale();
      if (removals != null) {
        removals.follow(folder);
      }
      Descriptor socket = UnixSockets.listen(path);
      stopListening();
      listening = new Listening(socket, loop.watch(socket, () -> admit(socket)), file());
      return true;
    }
  }

  private void removeStale() throws IOException {
    if (Files.exists(path, NOFOLLOW_LINKS)) {
      if (((int) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) & FILE_TYPE) != SOCKET) {
        throw new IOException(path + " exists and is not a socket");
      }
      Files.delete(path);
    }
  }

  private void admit(Descriptor socket) {
    Descriptor client = UnixSockets.accept(socket);
    if (client == null) {
      // Out of descriptors, perhaps, and then the same client would wake every turn.
      EventLoop.Watch watch = Objects.requireNonNull(listening).watch();
      watch.wantRead(false);
      loop.schedule(REPAIR_DELAY, () -> watch.wantRead(true));
      return;
    }
    try {
      if (UnixSockets.peer(client).user() == PrivateFolder.user()) {
        admitted.accept(client);
        return;
      }
    } catch (IOException unknownPeer) {
      // Refused, like a stranger.
    }
    client.close();
  }

  private void noticeRemoval(Platform.Removals noticed) {
    noticed.clear();
    if (repair == null) {
      repair = loop.schedule(REPAIR_DELAY, this::repair);
    }
  }

  private void repair() {
    repair = null;
    try {
      if (listening != null && file() == null) {
        open();
      }
      if (listening != null && !Objects.equals(listening.file(), file())) {
        // Another server has taken the name meanwhile, and it is this one's again when that ends.
        repair = loop.schedule(RETRY_DELAY, this::repair);
      }
    } catch (IOException notYet) {
      repair = loop.schedule(RETRY_DELAY, this::repair);
    }
  }

  /** What identifies the file now at the path, if there is one. */
  private @Nullable Object file() throws IOException {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS).fileKey();
    } catch (NoSuchFileException gone) {
      return null;
    }
  }

  private void stopListening() {
    if (listening != null) {
      listening.watch().cancel();
      listening.socket().close();
      listening = null;
    }
  }

  @Override
  public void close() {
    try {
      if (listening != null && Objects.equals(listening.file(), file())) {
        Files.deleteIfExists(path);
      }
    } catch (IOException leftBehind) {
      // The next server removes it as stale.
    }
    stopListening();
  }
}
