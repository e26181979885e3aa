package dev.gatemux.gate.config;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Puts a failed read or write into words; Java's own messages are often only the path. */
public final class Reasons {
  private Reasons() {}

  public static String of(IOException failure) {
    return switch (failure) {
      case AccessDeniedException _ -> "permission denied";
      case NoSuchFileException _ -> "no such file or folder";
      case NotDirectoryException _, FileAlreadyExistsException _ -> "a file is in a folder's place";
      case CharacterCodingException _ -> "not UTF-8 text; save it as UTF-8";
      case FileSystemException named when named.getReason() != null -> named.getReason();
      default -> requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
    };
  }
}
