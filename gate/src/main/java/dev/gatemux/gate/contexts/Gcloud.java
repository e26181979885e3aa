package dev.gatemux.gate.contexts;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** gcloud, and the tools that share its configurations. */
final class Gcloud implements Tool {
  private static final Set<String> PROGRAMS = Set.of("gcloud", "gsutil", "bq");

  @Override
  public boolean acts(Use use) {
    return PROGRAMS.contains(use.program()) && !use.verbIs("config") && !use.verbIs("auth");
  }

  @Override
  public List<String> named(Use use) {
    return use.after("projects", "delete").or(() -> use.flag("--project", "--project_id")).stream()
        .toList();
  }

  @Override
  public Optional<String> current(Use use) {
    return use.variable("CLOUDSDK_CORE_PROJECT").or(() -> project(use, configuration(use)));
  }

  private static String configuration(Use use) {
    return use.flag("--configuration")
        .or(() -> use.variable("CLOUDSDK_ACTIVE_CONFIG_NAME"))
        .or(() -> use.file(folder(use) + "/active_config").map(String::strip))
        .orElse("default");
  }

  private static Optional<String> project(Use use, String configuration) {
    boolean inCore = false;
    String text = use.file(folder(use) + "/configurations/config_" + configuration).orElse("");
    for (String line : text.lines().map(String::strip).toList()) {
      String[] pair = line.split("=", 2);
      if (line.startsWith("[")) {
        inCore = line.equalsIgnoreCase("[core]");
      } else if (inCore && pair.length == 2 && pair[0].strip().equalsIgnoreCase("project")) {
        return Optional.of(pair[1].strip());
      }
    }
    return Optional.empty();
  }

  private static String folder(Use use) {
    return use.variable("CLOUDSDK_CONFIG").orElse("~/.config/gcloud");
  }

  @Override
  public Optional<String> switchesTo(Use use) {
    if (!use.program().equals("gcloud")) {
      return Optional.empty();
    }
    return use.after("config", "set", "project")
        .or(() -> use.after("config", "set", "core/project"))
        .or(() -> use.after("configurations", "activate").flatMap(name -> project(use, name)));
  }
}
