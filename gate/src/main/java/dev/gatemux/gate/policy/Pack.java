package dev.gatemux.gate.policy;

import java.nio.file.Path;
import java.util.List;

/**
 * A file of tightenings. The user's config and the system policy are read into packs too, so that
 * every rule knows the file that it came from.
 *
 * @param floor Personal where the file sets none
 * @param force whether {@code deny} blocks under Personal too
 * @param protectedTypes globs for the names of files that an agent may not read
 */
public record Pack(
    String name,
    Path file,
    Profile floor,
    boolean force,
    List<PackRule> ask,
    List<PackRule> deny,
    List<HostProfile> hosts,
    List<ContextFloor> contexts,
    List<TextEntry> never,
    List<TextEntry> alwaysAsk,
    List<Glob> protectedTypes) {

  /** A pack of host profiles and nothing else. */
  public static Pack ofHosts(String name, Path file, List<HostProfile> hosts) {
    return new Pack(
        name,
        file,
        Profile.PERSONAL,
        false,
        List.of(),
        List.of(),
        hosts,
        List.of(),
        List.of(),
        List.of(),
        List.of());
  }
}
