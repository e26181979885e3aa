package dev.gatemux.gate.options;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the data in a pipe, a redirect or a substitution.
 *
 * @param text the data itself, if the line spells it out
 * @param fetched whether it comes from the network
 * @param files the local files whose content it carries
 * @param names the paths that it lists, as {@code find} prints them
 */
public record Content(@Nullable String text, boolean fetched, List<Arg> files, List<Arg> names) {
  public static final Content UNKNOWN = new Content(null, false, List.of(), List.of());
  public static final Content FETCHED = new Content(null, true, List.of(), List.of());

  public static Content of(String text) {
    return new Content(text, false, List.of(), List.of());
  }

  public static Content ofFiles(List<Arg> files) {
    return new Content(null, false, files, List.of());
  }

  public static Content ofNames(List<Arg> names) {
    return new Content(null, false, List.of(), names);
  }
}
