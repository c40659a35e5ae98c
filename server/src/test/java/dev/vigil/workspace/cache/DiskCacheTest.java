package dev.vigil.workspace.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.workspace.engine.CachePlace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskCacheTest {
  @TempDir Path folder;
  private final Random random = new Random(1);

  private DiskCache open() {
    return new DiskCache(Optional.of(CachePlace.in(folder, 1)), List.of());
  }

  private Path file() {
    return Path.of(CachePlace.in(folder, 1).file());
  }

  private byte[] noise(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  @Test
  void dropsTheOldestToStayWithinItsSize() throws IOException {
    try (DiskCache cache = open()) {
      for (int i = 0; i < 100; i++) {
        cache.putBytes("k" + i, noise(50_000));
      }
      assertThat(Files.size(file())).isLessThan(1_100_000);
      assertThat(cache.getBytes("k0")).isEmpty();
      assertThat(cache.getBytes("k98")).isPresent();
    }
  }

  @Test
  void isSharedByWritersAtOnce() {
    IntStream.range(0, 4)
        .parallel()
        .forEach(
            writer -> {
              try (DiskCache cache = open()) {
                IntStream.range(0, 20).forEach(i -> cache.putBytes(writer + " " + i, new byte[i]));
              }
            });
    try (DiskCache cache = open()) {
      for (int n = 0; n < 80; n++) {
        assertThat(cache.getBytes(n / 20 + " " + n % 20)).contains(new byte[n % 20]);
      }
    }
  }

  @Test
  void neverGivesAnythingButWhatWasPutWhereverItIsDamaged() throws IOException {
    List<byte[]> values = IntStream.range(0, 8).mapToObj(_ -> noise(3000)).toList();
    try (DiskCache cache = open()) {
      IntStream.range(0, 8).forEach(i -> cache.putBytes("k" + i, values.get(i)));
    }
    byte[] whole = Files.readAllBytes(file());
    int misses = 0;
    for (int round = 0; round < 30; round++) {
      byte[] damaged =
          round % 5 == 0 ? Arrays.copyOf(whole, 1 + random.nextInt(whole.length)) : whole.clone();
      IntStream.range(0, 8).forEach(_ -> damaged[random.nextInt(damaged.length)] ^= 0x55);
      Files.write(file(), damaged);
      try (DiskCache cache = open()) {
        for (int i = 0; i < 8; i++) {
          Optional<byte[]> found = cache.getBytes("k" + i);
          assertThat(found.orElse(values.get(i))).isEqualTo(values.get(i));
          misses += found.isEmpty() ? 1 : 0;
        }
      }
    }
    assertThat(misses).isBetween(1, 239);
  }
}
