package dev.gatemux.gate.policy;

/** What a tool is pointed at, such as the kube context {@code prod-eu}. */
public record Context(Kind kind, String name) {
  /** The tools whose contexts can have a floor. */
  public enum Kind {
    KUBE("kube context"),
    AWS("AWS profile"),
    GCLOUD("gcloud project"),
    TERRAFORM("Terraform workspace");

    private final String title;

    Kind(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }

    public String word() {
      return Words.of(this);
    }
  }

  /** As in a sentence: {@code kube context prod-eu}. */
  public String title() {
    return kind.title() + " " + name;
  }
}
