package dev.gatemux.dist.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Linking C would take as long as all the rest of a scripted verb or a hook. */
@EnabledOnOs(OS.LINUX)
class LightStartIT extends EndToEnd {
  /** The runtime loads it for the first look-up of a C function. */
  private static final String LINKER = "libsyslookup";

  @Test
  void onlyAClientThatWantsATerminalLinksC() throws Exception {
    user.ok("new", "-d");
    String call =
        "{\"session_id\":\"s\",\"tool_name\":\"Bash\",\"tool_input\":{\"command\":\"ls\"}}";
    assertThat(librariesOf(0, "", "list-sessions")).contains("libnio").doesNotContain(LINKER);
    assertThat(librariesOf(0, call, "hook")).contains("libnio").doesNotContain(LINKER);
    assertThat(librariesOf(1, "", "attach")).contains(LINKER);
  }

  private String librariesOf(int exit, String input, String... args) throws Exception {
    Path log = user.root.resolve(args[0] + ".log");
    String script =
        Files.readString(Sandbox.LAUNCHER).replace(" -jar ", " '-Xlog:library:" + log + "' -jar ");
    List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", script));
    command.addAll(Sandbox.launcher(args));
    Process process = user.start(command);
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    }
    assertThat(process.waitFor(60, TimeUnit.SECONDS)).isTrue();
    assertThat(process.exitValue()).as("the exit code of %s", args[0]).isEqualTo(exit);
    return Files.readString(log);
  }
}
