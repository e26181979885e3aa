package dev.gatemux.gate.catalogue;

import dev.gatemux.gate.risk.Tier;

/** How a wrapper hands on a command or a text; docs/writing-rules.md explains each part. */
public record Runs(
    Forms forms,
    Selector command,
    Selector line,
    Selector script,
    Selector file,
    boolean stdin,
    String language,
    Where where,
    Selector host,
    Selector folder,
    boolean elevated,
    Tier tier) {

  public static final String SHELL = "sh";

  public enum Where {
    HERE,
    CONTAINER,
    REMOTE
  }
}
