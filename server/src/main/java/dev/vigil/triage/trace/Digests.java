package dev.vigil.triage.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Hashes as hexadecimal text. */
public final class Digests {
  private static final int DIGITS = 32;

  private Digests() {}

  /** A short name for a text. Stored files hold these, so it must never change. */
  public static String of(String text) {
    return hex("SHA-256", text.getBytes(UTF_8)).substring(0, DIGITS);
  }

  /**
   * Hashes the parts as one.
   *
   * @param algorithm one that every Java has
   */
  public static String hex(String algorithm, byte[]... parts) {
    try {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      for (byte[] part : parts) {
        digest.update(part);
      }
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
