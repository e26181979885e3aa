package dev.gatemux.dist.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gatemux.gate.policy.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Runs Jazzer on one target after another. Its arguments are the seconds for each, and names. */
public final class Fuzz {
  private static final Path FOLDER = Path.of("target/fuzz").toAbsolutePath();

  private Fuzz() {}

  /** What Jazzer calls, in a process of its own. */
  public static final class Entry {
    private static final Target TARGET = Target.valueOf(System.getProperty("fuzz.target"));
    private static final Path SCRATCH = folder(TARGET).resolve("scratch");

    private Entry() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
      TARGET.check(input, SCRATCH);
    }
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    int seconds = Integer.parseInt(args[0]);
    List<Target> named =
        Stream.of(args)
            .skip(1)
            .map(name -> Words.parse(Target.values(), name, "a target"))
            .toList();
    boolean clean = true;
    for (Target target : named.isEmpty() ? List.of(Target.values()) : named) {
      clean &= run(target, seconds);
    }
    System.exit(clean ? 0 : 1);
  }

  private static Path folder(Target target) {
    return FOLDER.resolve(target.name().toLowerCase(Locale.ROOT));
  }

  private static boolean run(Target target, int seconds) throws IOException, InterruptedException {
    Path folder = folder(target);
    Path corpus = Files.createDirectories(folder.resolve("corpus"));
    List<byte[]> seeds = target.seeds();
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(corpus.resolve("seed-" + i), seeds.get(i));
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin/java").toString());
    command.addAll(
        List.of(
            "-Xmx512m",
            "-XX:+UseSerialGC",
            "-XX:-OmitStackTraceInFastThrow",
            "-XX:+EnableDynamicAgentLoading",
            "--enable-native-access=ALL-UNNAMED",
            "-Duser.home=" + folder.resolve("scratch"),
            "-Dfuzz.target=" + target,
            "-cp",
            System.getProperty("java.class.path"),
            "com.code_intelligence.jazzer.Jazzer",
            "--target_class=" + Entry.class.getName(),
            "--instrumentation_includes=dev.gatemux.**",
            "--custom_hook_includes=dev.gatemux.**",
            "--reproducer_path=" + folder,
            "--keep_going=20",
            "-artifact_prefix=" + folder + "/",
            "-max_total_time=" + seconds,
            "-max_len=" + Seeds.LONGEST,
            "-timeout=20",
            "-report_slow_units=20",
            "-rss_limit_mb=2048",
            "-print_final_stats=1",
            corpus.toString()));
    Path log = folder.resolve("log");
    var jazzer = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    int exit = jazzer.start().waitFor();
    List<String> lines = Files.readAllLines(log, ISO_8859_1);
    long findings = lines.stream().filter(line -> line.contains("Test unit written to")).count();
    String runs =
        lines.stream()
            .filter(line -> line.startsWith("stat::number_of_executed_units:"))
            .map(line -> line.substring(line.lastIndexOf(' ') + 1))
            .reduce("no", (_, last) -> last);
    System.out.printf(
        "%s: %s executions, %d findings, exit %d; see %s%n", target, runs, findings, exit, log);
    return exit == 0 && findings == 0;
  }
}
