package dev.gatemux.gate.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A backup that is not whole is no backup. */
class FailureTest {
  private Bench bench;

  private interface Fault {
    void strike() throws IOException;
  }

  @BeforeEach
  void open(@TempDir Path scratch) throws IOException {
    bench = new Bench(scratch);
    bench.sh("mkdir d; for n in 1 2 3; do head -c 2000000 /dev/zero > d/$n; done");
  }

  @Test
  void tooLittleRoomIsFoundBeforeAnythingIsCopied() {
    Disk small =
        new Disk() {
          @Override
          public long free(Path folder) {
            return 5_000_000;
          }

          @Override
          public boolean shares(Path from, Path to) {
            return false;
          }

          @Override
          public long copy(FileChannel from, long at, long count, FileChannel to) {
            throw new AssertionError("it began to copy");
          }
        };
    assertFails(small, "needs 7.0 MB of space");
  }

  @Test
  void aDiskThatFillsHalfWay() {
    assertFails(
        atSecondFile(
            () -> {
              throw new IOException("No space left on device");
            }),
        "No space left");
  }

  @Test
  void theLastBackupIsTheLastMadeWhateverTheClockSaid() throws IOException {
    List<String> made = new ArrayList<>();
    for (int days : new int[] {0, 400, -400, 1, -1}) {
      Clock clock = Clock.offset(Clock.systemUTC(), Duration.ofDays(days));
      made.add(bench.save("rm d/1", new Backups(bench.state, clock, Disk.REAL)).id());
      assertThat(bench.backups.find(Backups.LAST)).map(Backup::id).hasValue(made.getLast());
    }
    assertThat(bench.backups.list((_, _) -> {})).map(Backup::id).isEqualTo(made);
  }

  @Test
  void anInterruptHalfWay() {
    assertFails(atSecondFile(() -> Thread.currentThread().interrupt()), "cannot copy");
  }

  @Test
  void aFileThatShrinksMeanwhile() {
    assertFails(atSecondFile(() -> bench.sh("truncate -s 5 d/*")), "shrank");
  }

  @Test
  void aFolderThatCannotBeListed() throws IOException {
    bench.sh("mkdir -p d/" + "x/".repeat(201));
    assertFails(Disk.REAL, "cannot read");
  }

  @Test
  void aFolderThatHoldsTheBackups() {
    Backups inside = new Backups(bench.work.resolve("d/state"));
    assertThatIOException()
        .isThrownBy(() -> bench.save("rm -r d", inside))
        .withMessageContaining("the backups themselves");
  }

  @Test
  void whatACrashLeavesIsNamedButNeverRestored() throws IOException {
    Backup backup = bench.save("rm -r d", bench.backups);
    Path place = bench.backups.place(backup);
    Files.move(place, place.resolveSibling(backup.id() + ".partial"));
    List<String> complaints = new ArrayList<>();
    assertThat(bench.backups.list((_, why) -> complaints.add(why))).isEmpty();
    assertThat(complaints).containsExactly("it is incomplete");
    assertThat(bench.backups.find(Backups.LAST)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "truncate -s 3000000 data, is missing from it",
    "sed -i 3q index, cut short",
    "sed -i 2s/file/what/ index, damaged",
    "sed -i s/format=1/format=2/ about, its format is 2"
  })
  void aDamagedBackupRestoresNothing(String damage, String complaint) throws IOException {
    Backup backup = bench.saveAndRun("rm -r d");
    bench.sh("cd ../home/.local/state/gatemux/backups/" + backup.id() + " && " + damage);
    assertThatIOException()
        .isThrownBy(() -> bench.restore(bench.backups.find(backup.id()).orElseThrow(), true))
        .withMessageContaining(complaint);
    assertThat(bench.work).isEmptyDirectory();
  }

  @Test
  void nobodyElseCanReadABackup() throws IOException {
    bench.saveAndRun("rm -r d");
    assertThat(bench.sh("find ../home/.local/state/gatemux/backups -perm /077")).isEmpty();
  }

  @Test
  void aNameIsNeverAPath() throws IOException {
    bench.saveAndRun("rm d/1");
    bench.backups.delete("..");
    assertThat(bench.backups.find("..")).isEmpty();
    assertThat(bench.backups.find(Backups.LAST)).isPresent();
  }

  private void assertFails(Disk disk, String why) {
    Backups faulty = new Backups(bench.state, Clock.systemUTC(), disk);
    assertThatIOException()
        .isThrownBy(() -> bench.save("rm -r d", faulty))
        .withMessageContaining(why);
    assertThat(bench.state.resolve("backups")).isEmptyDirectory();
  }

  private static Disk atSecondFile(Fault fault) {
    return new Disk() {
      private int files;

      @Override
      public long copy(FileChannel from, long at, long count, FileChannel to) throws IOException {
        if (at == 0 && ++files == 2) {
          fault.strike();
        }
        return Disk.REAL.copy(from, at, count, to);
      }
    };
  }
}
