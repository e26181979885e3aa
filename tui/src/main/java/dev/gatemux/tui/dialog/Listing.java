package dev.gatemux.tui.dialog;

import dev.gatemux.gate.preview.Radius;
import org.jspecify.annotations.Nullable;

/** A command's blast radius, which is read elsewhere and grows while its dialog is open. */
public interface Listing {
  /** What has been read; null while nothing is being, as for a host that has not been asked. */
  @Nullable Radius radius();

  /** The person wants the whole list, so hosts may be asked too. */
  void complete();

  /** Whether the list says more than the tool's own dry run would. */
  boolean outranksDryRun();
}
