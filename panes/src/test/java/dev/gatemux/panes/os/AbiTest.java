package dev.gatemux.panes.os;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.testing.Programs;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AbiTest {
  private static final String HEADERS =
      "errno fcntl locale signal stddef termios sys/ioctl sys/socket sys/un";

  /** Every other number has the name of its macro. */
  private static final Map<String, String> LAYOUTS =
      Map.of(
          "TERMIOS_LOCAL_FLAGS", "offsetof(struct termios, c_lflag)",
          "SOCKADDR_SIZE", "sizeof(struct sockaddr_un)",
          "SOCKADDR_FAMILY", "offsetof(struct sockaddr_un, sun_family)",
          "CMSG_LEVEL", "offsetof(struct cmsghdr, cmsg_level)",
          "CMSG_ONE_DESCRIPTOR", "CMSG_SPACE(sizeof(int))");

  @Test
  void everyNumberIsTheOneInThisMachinesHeaders(@TempDir Path folder) throws Exception {
    StringBuilder source = new StringBuilder("#define _GNU_SOURCE\n");
    for (String header : HEADERS.split(" ")) {
      source.append("#include <%s.h>\n".formatted(header));
    }
    source.append("#ifdef __APPLE__\n#include <xlocale.h>\n#endif\n");
    for (Field field : Abi.class.getFields()) {
      if (field.getType() == int.class) {
        String name = field.getName();
        source.append(
            "_Static_assert((int) (%s) == %d, \"%s\");\n"
                .formatted(LAYOUTS.getOrDefault(name, name), field.getInt(null), name));
      }
    }
    assertThat(source).contains("EAGAIN").contains(LAYOUTS.values());

    Path file = Files.writeString(folder.resolve("abi.c"), source);
    Process compiler =
        new ProcessBuilder(Programs.require("cc").toString(), "-fsyntax-only", file.toString())
            .redirectErrorStream(true)
            .start();
    String complaints = new String(compiler.getInputStream().readAllBytes(), UTF_8);
    assertThat(compiler.waitFor()).as(complaints).isZero();
  }
}
