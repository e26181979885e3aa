package dev.gatemux.gate.contexts;

import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Context;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.risk.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the contexts that a line acts on, from flags, variables and each tool's own files. It runs
 * no tool, and reads nothing for a kind of context that has no floor.
 */
public final class Contexts {
  /** What a shell has to report at every line, since the line itself does not name these. */
  public static final List<String> VARIABLES =
      List.of(
          "KUBECONFIG",
          "HELM_KUBECONTEXT",
          "AWS_PROFILE",
          "AWS_DEFAULT_PROFILE",
          "AWS_VAULT",
          "CLOUDSDK_CORE_PROJECT",
          "CLOUDSDK_ACTIVE_CONFIG_NAME",
          "CLOUDSDK_CONFIG",
          "TF_WORKSPACE",
          "TF_DATA_DIR");

  private Contexts() {}

  /**
   * Those that the line's commands act on. A switch earlier on the line may fail, so both count.
   */
  public static List<Context> actedOn(
      List<Invocation> invocations, Surroundings surroundings, Policy policy) {
    List<Context> contexts = new ArrayList<>();
    for (Context.Kind kind : Context.Kind.values()) {
      if (!policy.guards(kind)) {
        continue;
      }
      Tool tool = tool(kind);
      List<String> switchedTo = new ArrayList<>();
      for (Invocation invocation : invocations) {
        Use use = Use.of(invocation, surroundings);
        Optional<String> switched = tool.switchesTo(use);
        if (switched.isPresent()) {
          switchedTo.add(switched.get());
        } else if (tool.acts(use)) {
          List<String> named = tool.named(use);
          Stream<String> names =
              named.isEmpty()
                  ? Stream.concat(tool.current(use).stream(), switchedTo.stream())
                  : named.stream();
          names.forEach(name -> contexts.add(new Context(kind, name)));
        }
      }
    }
    return contexts;
  }

  /** Those that a command with no flags would act on here, for the strip. */
  public static List<Context> current(Surroundings surroundings, Policy policy) {
    List<Context> contexts = new ArrayList<>();
    for (Context.Kind kind : Context.Kind.values()) {
      if (policy.guards(kind)) {
        tool(kind)
            .current(Use.atPrompt(surroundings))
            .ifPresent(name -> contexts.add(new Context(kind, name)));
      }
    }
    return contexts;
  }

  private static Tool tool(Context.Kind kind) {
    return switch (kind) {
      case KUBE -> new Kube();
      case AWS -> new Aws();
      case GCLOUD -> new Gcloud();
      case TERRAFORM -> new Terraform();
    };
  }
}
