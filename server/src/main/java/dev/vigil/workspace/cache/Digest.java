package dev.vigil.workspace.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The SHA-256 of values, the same in every process. Records and collections count by their parts,
 * and sets and maps in no order. Anything else counts by its text, so an object that has none of
 * its own can only ever cost a miss.
 */
public final class Digest {
  private final MessageDigest sha;

  private Digest() {
    try {
      sha = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java has SHA-256", e);
    }
  }

  public static String of(@Nullable Object... values) {
    Digest digest = new Digest();
    digest.add(Arrays.asList(values));
    return HexFormat.of().formatHex(digest.sha.digest());
  }

  private void add(@Nullable Object value) {
    switch (value) {
      case null -> mark('0', 0);
      case byte[] bytes -> {
        mark('b', bytes.length);
        sha.update(bytes);
      }
      case Optional<?> optional -> add(optional.stream().toList());
      case Map<?, ?> map -> add(map.entrySet());
      case Map.Entry<?, ?> entry -> add(Arrays.asList(entry.getKey(), entry.getValue()));
      case Set<?> set -> add(set.stream().map(each -> of(each)).sorted().toList());
      case Collection<?> list -> {
        mark('l', list.size());
        list.forEach(this::add);
      }
      case Record record -> addParts(record);
      default -> add(value.toString().getBytes(UTF_8));
    }
  }

  private void addParts(Record record) {
    add(record.getClass().getName());
    for (RecordComponent part : record.getClass().getRecordComponents()) {
      try {
        Method accessor = part.getAccessor();
        accessor.setAccessible(true);
        add(accessor.invoke(record));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(part.toString(), e);
      }
    }
  }

  private void mark(char kind, int size) {
    sha.update(ByteBuffer.allocate(6).putChar(kind).putInt(size).array());
  }
}
