package dev.gatemux.dist.e2e;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a sandbox of its own, and ends whatever it started. */
abstract class EndToEnd {
  Sandbox user;

  @BeforeEach
  final void openSandbox(@TempDir Path folder) throws IOException {
    user = new Sandbox(folder);
  }

  @AfterEach
  final void closeSandbox() {
    user.close();
  }
}
