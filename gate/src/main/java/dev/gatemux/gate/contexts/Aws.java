package dev.gatemux.gate.contexts;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The AWS command line, and the tools that take its profiles. */
final class Aws implements Tool {
  private static final Set<String> PROGRAMS =
      Set.of(
          "aws", "cdk", "sam", "eksctl", "serverless", "sls", "copilot", "eb", "s5cmd", "aws-nuke");

  /** These act on a profile only if one is chosen: they may have nothing to do with AWS. */
  private static final Set<String> PROVISIONERS =
      Set.of("terraform", "tofu", "terragrunt", "pulumi", "packer");

  @Override
  public boolean acts(Use use) {
    return (PROGRAMS.contains(use.program()) && !use.verbIs("configure") && !use.verbIs("sso"))
        || (PROVISIONERS.contains(use.program()) && chosen(use).isPresent())
        || (use.program().equals("aws-vault") && use.verbIs("exec"));
  }

  @Override
  public List<String> named(Use use) {
    Optional<String> name =
        use.program().equals("aws-vault")
            ? use.after("exec")
            : use.flag("--profile", "--aws-profile");
    return name.stream().toList();
  }

  @Override
  public Optional<String> current(Use use) {
    return chosen(use).or(() -> use.seen() ? Optional.of("default") : Optional.empty());
  }

  private static Optional<String> chosen(Use use) {
    return use.variable("AWS_PROFILE")
        .or(() -> use.variable("AWS_DEFAULT_PROFILE"))
        .or(() -> use.variable("AWS_VAULT"));
  }

  @Override
  public Optional<String> switchesTo(Use use) {
    return Optional.empty();
  }
}
