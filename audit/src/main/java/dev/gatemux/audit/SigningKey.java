package dev.gatemux.audit;

import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;

/** The user's key for transcripts. Both halves lie in one PEM file, made at its first use. */
public final class SigningKey {
  private static final String PEM_LABEL = "PRIVATE KEY";

  private final PrivateKey secret;
  private final Signer signer;

  private SigningKey(PrivateKey secret, Signer signer) {
    this.secret = secret;
    this.signer = signer;
  }

  /** A damaged key is an error and is never replaced, since others may insist on it. */
  public static SigningKey of(LogFolder log) throws IOException {
    Path file = log.signingKey();
    try {
      if (!Files.exists(file)) {
        create(log);
      }
      PKCS8EncodedKeySpec der = new PKCS8EncodedKeySpec(Signer.pemBlock(file, PEM_LABEL));
      SigningKey key =
          new SigningKey(
              KeyFactory.getInstance(Signer.ALGORITHM).generatePrivate(der), Signer.read(file));
      if (!key.signer.signed(new byte[0], key.sign(new byte[0]))) {
        throw new IOException(file + ": its public key does not belong to its private key");
      }
      return key;
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new IOException(
          file + ": not an Ed25519 key; restore it, or move it away to have a new one made", e);
    }
  }

  /** Linked into place whole, so that two first exports agree on one key. */
  private static void create(LogFolder log) throws IOException, GeneralSecurityException {
    KeyPair pair = KeyPairGenerator.getInstance(Signer.ALGORITHM).generateKeyPair();
    String text =
        Signer.pem(PEM_LABEL, pair.getPrivate().getEncoded())
            + Signer.of(pair.getPublic().getEncoded()).pem();
    log.create();
    Path draft = Files.createTempFile(log.folder(), ".key", "");
    try {
      Files.writeString(draft, text, WRITE, SYNC);
      Files.createLink(log.signingKey(), draft);
    } catch (FileAlreadyExistsException anotherWasFirst) {
      // Theirs is the key.
    } finally {
      Files.delete(draft);
    }
  }

  public Signer signer() {
    return signer;
  }

  byte[] sign(byte[] message) {
    try {
      Signature signature = Signature.getInstance(Signer.ALGORITHM);
      signature.initSign(secret);
      signature.update(message);
      return signature.sign();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has Ed25519", e);
    }
  }
}
