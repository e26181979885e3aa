package dev.gatemux.gate.preview;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that one repository tracks, as eight bytes of hash each. */
final class Tracked {
  private static final int MAX_FILES = 2_000_000;
  private static final long PRIME = 0x100000001b3L;
  private static final int STATUS_PREFIX = "XY ".length();

  private final Repo repo;
  private final int prefix;
  private final BitSet met = new BitSet();
  private long[] hashes = new long[1024];
  private int count;
  private volatile BitSet changed = new BitSet();

  /** What the names of all the files that were met start with. */
  private @Nullable String around;

  Tracked(Path top, Map<String, String> environment) throws IOException {
    if (top.toString().contains(Names.REPLACEMENT)) {
      throw new IOException("its name is not UTF-8");
    }
    repo = Repo.in(top, environment);
    prefix = top.getNameCount() == 0 ? 1 : top.toString().length() + 1;
    repo.records(List.of("ls-files", "-z"), this::add);
    Arrays.sort(hashes, 0, count);
  }

  private void add(byte[] name) throws IOException {
    if (count == MAX_FILES) {
      throw new IOException("it tracks more than " + Amounts.count(MAX_FILES, "file"));
    }
    if (count == hashes.length) {
      hashes = Arrays.copyOf(hashes, count * 2);
    }
    hashes[count++] = hash(Names.text(name), 0);
  }

  /** Whether git has this file of its working tree; it is remembered if so. */
  boolean meets(Path file) {
    String path = file.toString();
    int at = find(path, prefix);
    if (at >= 0) {
      met.set(at);
      around = around == null ? path.substring(prefix) : around;
      while (!path.startsWith(around, prefix) || around.contains(Names.REPLACEMENT)) {
        around = around.substring(0, around.lastIndexOf('/', around.length() - 2) + 1);
      }
    }
    return at >= 0;
  }

  /** How many of the files that were met differ from the last commit. */
  long changed() throws IOException {
    BitSet found = new BitSet();
    if (around != null) {
      // One file's name can be the start of another's, but a folder's ends in a slash.
      String folder = around.substring(0, around.lastIndexOf('/') + 1);
      repo.records(
          GitLosses.with(GitLosses.STATUS, List.of(":(literal)./" + folder)),
          record -> {
            int at = find(Names.text(record), STATUS_PREFIX);
            if (at >= 0 && met.get(at)) {
              found.set(at);
            }
          });
    }
    changed = found;
    return found.cardinality();
  }

  /** For any thread; false until {@link #changed} has been asked. */
  boolean isChanged(Path file) {
    BitSet known = changed;
    return !known.isEmpty() && known.get(find(file.toString(), prefix));
  }

  /** How many commits no remote is known to have. */
  long unpushed() throws IOException {
    return Long.parseLong(
        repo.line("rev-list", "--count", "--all", "--not", "--remotes").orElse("0"));
  }

  private int find(String text, int from) {
    return Arrays.binarySearch(hashes, 0, count, hash(text, from));
  }

  private static long hash(String text, int from) {
    long hash = PRIME;
    for (int at = from; at < text.length(); at++) {
      hash = (hash ^ text.charAt(at)) * PRIME;
    }
    return hash;
  }
}
