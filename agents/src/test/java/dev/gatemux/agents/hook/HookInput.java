package dev.gatemux.agents.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The hook's readers alone, for fuzzing. Nothing is judged, and no file is touched. */
public final class HookInput {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Path FOLDER = Path.of("/nowhere/project");

  private HookInput() {}

  /** Whether the bytes are a call or a patch. What our reader takes, Jackson must read alike. */
  public static boolean read(byte[] bytes) throws IOException {
    String text = new String(bytes, UTF_8);
    List<Step> steps;
    try {
      if (Patch.isPatch(text)) {
        steps = Patch.steps("apply_patch", text);
      } else {
        steps = Tools.steps(Call.read(new ByteArrayInputStream(bytes), FOLDER), FOLDER);
      }
    } catch (IllegalArgumentException refused) {
      assertThat(refused).message().isNotBlank();
      return false;
    }
    if (!Patch.isPatch(text)) {
      String ours = JsonReader.object(text, "it").json(false);
      assertThat(JSON.readTree(ours)).isEqualTo(JSON.readTree(text));
    }
    // A call with no step would pass unjudged.
    assertThat(steps).isNotEmpty();
    for (Step step : steps) {
      if (step instanceof Step.Use use && use.rewrite() != null) {
        assertThat(use.rewrite().diff("one\ntwo\n")).isNotNull();
      }
    }
    return true;
  }
}
