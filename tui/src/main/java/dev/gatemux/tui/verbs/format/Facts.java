package dev.gatemux.tui.verbs.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a format is expanded against. */
public interface Facts {
  /** The value of a variable or an option, or null if there is none by that name. */
  @Nullable String value(String name);

  /** The sessions ({@code S}), windows ({@code W}) or panes ({@code P}) that a loop visits. */
  List<? extends Facts> each(char kind);

  /** The rows of the pane's screen. */
  List<String> screen();
}
