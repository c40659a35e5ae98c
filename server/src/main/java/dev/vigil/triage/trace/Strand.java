package dev.vigil.triage.trace;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One thread's calls and returns, or its other elements, as numbers of an {@link Alphabet}. */
public final class Strand implements Comparable<Strand> {
  private static final int HASH_FACTOR = 0x9E3779B1;

  private final int[] letters;
  private final int hash;

  Strand(int[] letters) {
    this.letters = letters;
    this.hash = hash(0, letters.length);
  }

  int length() {
    return letters.length;
  }

  /** The hash of each run of so many elements. */
  IntStream runs(int length) {
    return IntStream.rangeClosed(0, letters.length - length).map(i -> hash(i, i + length));
  }

  private int hash(int from, int to) {
    int result = to - from;
    for (int i = from; i < to; i++) {
      result = Integer.rotateLeft(result * HASH_FACTOR, 15) + letters[i];
    }
    return result;
  }

  /** Knuth, Morris and Pratt's search: unrolled loops would make the plain one quadratic. */
  boolean isRunOf(Strand whole) {
    if (length() > whole.length()) {
      return false;
    }
    int[] borders = new int[length()];
    for (int i = 1; i < length(); i++) {
      borders[i] = extend(borders[i - 1], letters[i], borders);
    }
    int matched = 0;
    for (int i = 0; i < whole.length() && matched < length(); i++) {
      matched = extend(matched, whole.letters[i], borders);
    }
    return matched == length();
  }

  private int extend(int matched, int letter, int[] borders) {
    while (matched > 0 && letters[matched] != letter) {
      matched = borders[matched - 1];
    }
    return letters[matched] == letter ? matched + 1 : 0;
  }

  boolean isEndOf(Strand whole) {
    int start = whole.length() - length();
    return start >= 0 && Arrays.equals(letters, 0, length(), whole.letters, start, whole.length());
  }

  /**
   * Whether each element occurs in the other strand.
   *
   * @param ordered and does so at or after the first occurrence of the element before it
   */
  boolean isAmong(Strand whole, boolean ordered) {
    Map<Integer, Integer> first = new HashMap<>();
    Map<Integer, Integer> last = new HashMap<>();
    for (int i = 0; i < whole.length(); i++) {
      first.putIfAbsent(whole.letters[i], i);
      last.put(whole.letters[i], i);
    }
    int from = 0;
    for (int letter : letters) {
      if (last.getOrDefault(letter, -1) < from) {
        return false;
      }
      from = ordered ? first.getOrDefault(letter, 0) : 0;
    }
    return true;
  }

  @Override
  public int compareTo(Strand other) {
    return Arrays.compare(letters, other.letters);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Strand strand
        && hash == strand.hash
        && Arrays.equals(letters, strand.letters);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
