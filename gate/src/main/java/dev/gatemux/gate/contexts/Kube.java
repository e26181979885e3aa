package dev.gatemux.gate.contexts;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** kubectl and the tools that read its kubeconfig. */
final class Kube implements Tool {
  private static final String KEY = "current-context";
  private static final Set<String> PROGRAMS =
      Set.of(
          "kubectl",
          "kubecolor",
          "oc",
          "helm",
          "helmfile",
          "flux",
          "istioctl",
          "linkerd",
          "velero",
          "k9s",
          "stern",
          "skaffold",
          "kapp",
          "argo",
          "tkn",
          "cilium",
          "virtctl");

  @Override
  public boolean acts(Use use) {
    return PROGRAMS.contains(use.program()) && !use.verbIs("config") && !use.verbIs("repo");
  }

  @Override
  public List<String> named(Use use) {
    return use
        .flag("--context", "--kube-context", "--kubecontext", "--kubeconfig-context")
        .or(
            () ->
                use.program().startsWith("helm")
                    ? use.variable("HELM_KUBECONTEXT")
                    : Optional.empty())
        .stream()
        .toList();
  }

  /** Of several kubeconfigs, the first that names a current context wins. */
  @Override
  public Optional<String> current(Use use) {
    String files =
        use.flag("--kubeconfig").or(() -> use.variable("KUBECONFIG")).orElse("~/.kube/config");
    return Stream.of(files.split(":", -1))
        .flatMap(file -> use.file(file).flatMap(Kube::currentContext).stream())
        .findFirst();
  }

  /** The one key that is needed, from YAML or JSON. */
  private static Optional<String> currentContext(String config) {
    for (int at = config.indexOf(KEY); at >= 0; at = config.indexOf(KEY, at + 1)) {
      String before = config.substring(config.lastIndexOf('\n', at) + 1, at);
      String after = config.substring(at + KEY.length()).lines().findFirst().orElse("");
      String rest = (after.startsWith("\"") ? after.substring(1) : after).strip();
      if ((before.isBlank() || (before.endsWith("\"") && !before.contains("#")))
          && rest.startsWith(":")) {
        return Optional.of(scalar(rest.substring(1).strip())).filter(name -> !name.isEmpty());
      }
    }
    return Optional.empty();
  }

  private static String scalar(String text) {
    boolean quoted = text.startsWith("\"") || text.startsWith("'");
    int end = quoted ? text.indexOf(text.charAt(0), 1) : text.indexOf(" #");
    return text.substring(quoted ? 1 : 0, end < 0 ? text.length() : end).strip();
  }

  @Override
  public Optional<String> switchesTo(Use use) {
    if (use.program().equals("kubectx")) {
      return use.after();
    }
    return PROGRAMS.contains(use.program())
        ? use.after("config", "use-context").or(() -> use.after("config", "use"))
        : Optional.empty();
  }
}
