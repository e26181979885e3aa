package dev.gatemux.audit;

import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.risk.Language;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * SIGKILL at 400 points. Starting a process for each would take minutes, so each process has 50
 * gates with a log each. Most stand at a seeded byte of a seeded write, holding their lock, when
 * the signal comes; the rest are in full run. The next process carries on in the same logs, so
 * recovery is killed too. A released command is only printed, never run.
 */
class KillTest {
  private static final int KILLS = 8;
  private static final int STANDING = 45;
  private static final int LOGS = 50;
  private static final int ROTATE_AT = 3000;
  private static final String ALL_STAND = "all stand";

  @TempDir Path scratch;

  @Test
  @Timeout(120)
  void afterEveryKillEachLogVerifiesAndHoldsEveryReleasedCommand() throws Exception {
    List<String> released = new ArrayList<>();
    int torn = 0;
    for (int kill = 0; kill < KILLS; kill++) {
      released.addAll(runAndKill(kill));
      List<String> logged = new ArrayList<>();
      torn = 0;
      for (int i = 0; i < LOGS; i++) {
        try (Snapshot log = Snapshot.of(new LogFolder(scratch.resolve("log" + i)))) {
          Verification found = Verification.of(log);
          assertThat(found.fault()).isNull();
          torn += found.torn().size();
          Rows.read(log, row -> logged.add(row.command()));
        }
      }
      assertThat(released).filteredOn(not(Set.copyOf(logged)::contains)).isEmpty();
      assertThat(logged).doesNotHaveDuplicates();
    }
    assertThat(released).hasSizeGreaterThan(KILLS * LOGS);
    assertThat(torn).isGreaterThan(KILLS * STANDING / 3);
    assertThat(new LogFolder(scratch.resolve("log0")).rotated()).isNotEmpty();
  }

  private List<String> runAndKill(int seed) throws Exception {
    Process victim = BusyWriter.start(Victim.class, scratch.toString(), String.valueOf(seed));
    List<String> released = new ArrayList<>();
    BufferedReader out = victim.inputReader();
    try {
      out.lines().takeWhile(line -> !line.equals(ALL_STAND)).forEach(released::add);
      out.lines().limit(1 + new Random(seed).nextInt(100)).forEach(released::add);
    } finally {
      // The handle's kill leaves the pipe open, for the commands that are still in it.
      victim.toHandle().destroyForcibly();
    }
    out.lines().forEach(released::add);
    assertThat(victim.waitFor()).isEqualTo(128 + 9);
    return released;
  }

  static final class Victim {
    private Victim() {}

    public static void main(String[] args) throws InterruptedException {
      Classifier classifier = new Classifier();
      Random random = new Random(Long.parseLong(args[1]));
      CountDownLatch standing = new CountDownLatch(STANDING);
      for (int i = 0; i < LOGS; i++) {
        if (i == STANDING) {
          standing.await();
          System.out.println(ALL_STAND);
        }
        AuditLog.Disk disk = i < STANDING ? stopping(random, standing) : AuditLog::write;
        AuditLog log = new AuditLog(Path.of(args[0], "log" + i), ROTATE_AT, disk);
        Gate gate =
            new Gate(
                Settings.defaults(), classifier::assess, HostNames.LITERAL, log, Clock.systemUTC());
        String name = "file-" + args[1] + "-" + i + "-";
        Thread.ofPlatform().start(() -> submitForever(gate, name));
      }
    }

    /** One in five stands before its write, one in five after it, and the others inside it. */
    private static AuditLog.Disk stopping(Random random, CountDownLatch standing) {
      AtomicInteger writes = new AtomicInteger(random.nextInt(14));
      double share = Math.clamp(random.nextDouble(-1 / 3.0, 4 / 3.0), 0, 1);
      return (file, bytes, durable) -> {
        if (writes.getAndDecrement() == 0) {
          AuditLog.write(file, bytes.limit((int) (bytes.limit() * share)), false);
          standing.countDown();
          new CompletableFuture<>().join();
        }
        AuditLog.write(file, bytes, durable);
      };
    }

    private static void submitForever(Gate gate, String name) {
      for (int n = 0; ; n++) {
        String line = (n % 3 == 0 ? "rm " : "ls ") + name + n;
        Request request = Request.of(line, Language.BASH, Author.TYPED, Surroundings.UNKNOWN);
        Passage passage = gate.submit(request, _ -> new CompletableFuture<>()).join();
        System.out.println(line);
        passage.exited(0);
      }
    }
  }
}
