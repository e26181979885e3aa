package dev.gatemux.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.HexFormat;

/**
 * Who signed a transcript: an Ed25519 public key.
 *
 * @param key its DER form (SubjectPublicKeyInfo), in base64
 */
public record Signer(String key) {
  static final String ALGORITHM = "Ed25519";
  static final String PEM_LABEL = "PUBLIC KEY";

  private static final int MAX_PEM_BYTES = 1 << 16;
  private static final int PEM_COLS = 64;

  /** Reads a PEM file, as {@code audit key} and openssl write it. */
  public static Signer read(Path file) throws IOException {
    try {
      byte[] der = pemBlock(file, PEM_LABEL);
      return of(
          KeyFactory.getInstance(ALGORITHM)
              .generatePublic(new X509EncodedKeySpec(der))
              .getEncoded());
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new IOException(file + ": expected an Ed25519 public key in PEM form", e);
    }
  }

  static Signer of(byte[] der) {
    return new Signer(Base64.getEncoder().encodeToString(der));
  }

  /** The SHA-256 of the DER form, in hex. */
  public String fingerprint() {
    return HexFormat.of().formatHex(Link.sha256().digest(Base64.getDecoder().decode(key)));
  }

  public String pem() {
    return pem(PEM_LABEL, Base64.getDecoder().decode(key));
  }

  boolean signed(byte[] message, byte[] signature) {
    try {
      Signature check = Signature.getInstance(ALGORITHM);
      X509EncodedKeySpec der = new X509EncodedKeySpec(Base64.getDecoder().decode(key));
      check.initVerify(KeyFactory.getInstance(ALGORITHM).generatePublic(der));
      check.update(message);
      return check.verify(signature);
    } catch (GeneralSecurityException | IllegalArgumentException malformed) {
      return false;
    }
  }

  static String pem(String label, byte[] der) {
    String body = Base64.getMimeEncoder(PEM_COLS, new byte[] {'\n'}).encodeToString(der);
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, body, label);
  }

  /** Empty if the file has no such block. */
  static byte[] pemBlock(Path file, String label) throws IOException {
    String text;
    try (var in = Files.newInputStream(file)) {
      text = new String(in.readNBytes(MAX_PEM_BYTES), ISO_8859_1);
    }
    String begin = "-----BEGIN " + label + "-----";
    int start = text.indexOf(begin);
    int end = text.indexOf("-----END " + label, start + 1);
    return start < 0 || end < 0
        ? new byte[0]
        : Base64.getMimeDecoder().decode(text.substring(start + begin.length(), end));
  }
}
