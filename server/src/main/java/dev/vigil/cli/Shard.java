package dev.vigil.cli;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * One of several parts of a run.
 *
 * @param index from 1
 */
record Shard(int index, int count) {
  static final Shard WHOLE = new Shard(1, 1);

  /** What a file costs whatever its size, mostly for its headers, in bytes of source. */
  private static final long OVERHEAD = 10_000;

  static final class Converter implements ITypeConverter<Shard> {
    @Override
    public Shard convert(String text) {
      Matcher parts = Pattern.compile("(\\d{1,6})/(\\d{1,6})").matcher(text);
      if (parts.matches()) {
        Shard shard = new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
        if (shard.index >= 1 && shard.index <= shard.count) {
          return shard;
        }
      }
      throw new TypeConversionException(
          "'" + text + "' is not I/N with I from 1 to N, such as 2/8");
    }
  }

  /**
   * Cuts the files, in the order of their paths, into runs of about equal size. So the files of a
   * folder, which mostly call each other, stay together.
   */
  List<String> select(List<String> files) {
    if (count == 1) {
      return files;
    }
    NavigableMap<String, Long> weights = new TreeMap<>();
    files.forEach(file -> weights.put(file, OVERHEAD + new File(file).length()));
    long total = weights.values().stream().mapToLong(Long::longValue).sum();
    List<String> own = new ArrayList<>();
    long before = 0;
    for (Map.Entry<String, Long> file : weights.entrySet()) {
      if ((before + file.getValue() / 2) * count / total == index - 1) {
        own.add(file.getKey());
      }
      before += file.getValue();
    }
    return own;
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
