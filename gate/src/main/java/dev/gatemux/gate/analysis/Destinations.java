package dev.gatemux.gate.analysis;

import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.util.List;
import java.util.Optional;

/** Reads where a running process connects to, exactly as a typed line is read. */
public final class Destinations {
  private Destinations() {}

  /** The last hop of ssh, mosh, sftp, a transfer or a cloud wrapper, however wrapped. */
  public static Optional<Destination> of(List<String> argv) {
    List<Destination> hops = all(argv);
    return hops.isEmpty() ? Optional.empty() : Optional.of(hops.getLast());
  }

  /** Every host on which it runs something, nearest first. Jump hosts are not among them. */
  public static List<Destination> all(List<String> argv) {
    String line = Quoting.join(argv, Dialect.BASH);
    return Classifier.walk(line, Language.BASH, Surroundings.UNKNOWN).destinations();
  }
}
