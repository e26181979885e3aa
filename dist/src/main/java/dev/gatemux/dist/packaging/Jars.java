package dev.gatemux.dist.packaging;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.function.UnaryOperator;
import java.util.jar.Attributes;
import java.util.jar.JarInputStream;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/** Copies a jar into the program, in the form that starts fastest. */
final class Jars {
  private Jars() {}

  static void copy(Path jar, Path copy) throws IOException {
    String name = jar.getFileName().toString();
    if (name.startsWith("gatemux") || name.startsWith("picocli")) {
      rewrite(jar, copy, PlainBytecode::of);
    } else if (name.contains("-jdk18on-")) {
      // Bouncy Castle's signature is a megabyte to read whenever any jar is searched.
      rewrite(jar, copy, UnaryOperator.identity());
    } else {
      Files.copy(jar, copy);
    }
  }

  /** A search for a shell's hook or a rule opens every jar ahead of the one that has it. */
  private static String resourcesFirst(String jars) {
    return Stream.of(jars.split(" "))
        .sorted(Comparator.comparing(jar -> !jar.matches("gatemux-(gate|panes)-.*")))
        .collect(Collectors.joining(" "));
  }

  /** The copy is unsigned. */
  private static void rewrite(Path jar, Path copy, UnaryOperator<byte[]> classes)
      throws IOException {
    try (var in = new JarInputStream(Files.newInputStream(jar), false)) {
      Manifest manifest = in.getManifest();
      manifest.getEntries().clear();
      manifest
          .getMainAttributes()
          .computeIfPresent(
              Attributes.Name.CLASS_PATH, (_, jars) -> resourcesFirst(jars.toString()));
      try (var out =
          new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(copy)), manifest)) {
        for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
          String name = entry.getName();
          if (!name.matches("META-INF/[^/]+[.](SF|DSA|RSA)")) {
            byte[] bytes = in.readAllBytes();
            out.putNextEntry(new ZipEntry(name));
            out.write(name.endsWith(".class") ? classes.apply(bytes) : bytes);
          }
        }
      }
    }
  }
}
