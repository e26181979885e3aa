package dev.gatemux.gate.contexts;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Terraform and its forks, whose workspace belongs to a folder. */
final class Terraform implements Tool {
  private static final Set<String> PROGRAMS = Set.of("terraform", "tofu", "terragrunt");

  @Override
  public boolean acts(Use use) {
    return PROGRAMS.contains(use.program()) && !use.verbIs("fmt");
  }

  @Override
  public List<String> named(Use use) {
    return use.after("workspace", "delete").stream().toList();
  }

  /** At a prompt, {@code default} would be true of every folder, and so is left out. */
  @Override
  public Optional<String> current(Use use) {
    String data = use.variable("TF_DATA_DIR").orElse(".terraform");
    String folder = data.startsWith("/") ? data : use.flag("-chdir").orElse(".") + "/" + data;
    return use.variable("TF_WORKSPACE")
        .or(() -> use.file(folder + "/environment").map(String::strip))
        .or(
            () ->
                use.seen() && !use.program().isEmpty() ? Optional.of("default") : Optional.empty());
  }

  @Override
  public Optional<String> switchesTo(Use use) {
    return PROGRAMS.contains(use.program())
        ? use.after("workspace", "select").or(() -> use.after("workspace", "new"))
        : Optional.empty();
  }
}
