package dev.vigil.workspace.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.vigil.workspace.engine.CachePlace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Values that outlive the process, each for one build of Vigil. An entry is compressed with its key
 * and a checksum, so one that is damaged or misplaced is a miss. Thread-safe.
 */
public final class DiskCache implements AutoCloseable {
  private final Gson gson = new GsonBuilder().disableHtmlEscaping().create();
  private final Optional<Store> own;
  private final List<Store> imported;
  private final String build;

  /**
   * @param imports files that other runs have written, to be looked in too
   */
  public DiskCache(Optional<CachePlace> place, List<Path> imports) {
    this.own = place.map(it -> Store.writable(Path.of(it.file()), (long) it.megabytes() << 20));
    this.imported = imports.stream().map(Store::readOnly).toList();
    this.build = isOn() ? build() : "";
  }

  private static String build() {
    try {
      return Builds.current();
    } catch (IOException beingReplaced) {
      return UUID.randomUUID().toString();
    }
  }

  /** Does now what the first use would. */
  public void open() {
    own.ifPresent(store -> store.get(""));
  }

  public boolean isOn() {
    return own.isPresent() || !imported.isEmpty();
  }

  public <T extends Record> Optional<T> get(String key, Class<T> type) {
    return getBytes(type.getName() + key).map(json -> gson.fromJson(new String(json, UTF_8), type));
  }

  /** Says whether it was stored. */
  public boolean put(String key, Record value) {
    return putBytes(value.getClass().getName() + key, gson.toJson(value).getBytes(UTF_8));
  }

  public boolean putBytes(String key, byte[] value) {
    String name = Digest.of(build, key);
    return own.filter(store -> store.put(name, pack(name, value))).isPresent();
  }

  public Optional<byte[]> getBytes(String key) {
    if (!isOn()) {
      return Optional.empty();
    }
    String name = Digest.of(build, key);
    return Stream.concat(own.stream(), imported.stream())
        .flatMap(store -> store.get(name).flatMap(packed -> unpack(name, packed)).stream())
        .findFirst();
  }

  private static byte[] pack(String name, byte[] value) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new QuickGzip(packed)) {
      out.write(name.getBytes(UTF_8));
      out.write(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  private static Optional<byte[]> unpack(String name, byte[] packed) {
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      return name.equals(new String(in.readNBytes(name.length()), UTF_8))
          ? Optional.of(in.readAllBytes())
          : Optional.empty();
    } catch (IOException damaged) {
      return Optional.empty();
    }
  }

  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, 8192);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }

  @Override
  public void close() {
    own.ifPresent(Store::close);
    imported.forEach(Store::close);
  }
}
