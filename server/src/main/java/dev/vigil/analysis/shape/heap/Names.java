package dev.vigil.analysis.shape.heap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers names in the order in which they are met. */
public final class Names {
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> names = new ArrayList<>();

  public int add(String name) {
    Integer known = numbers.putIfAbsent(name, names.size());
    if (known != null) {
      return known;
    }
    names.add(name);
    return names.size() - 1;
  }

  /** Its number, or -1. */
  public int find(String name) {
    return numbers.getOrDefault(name, -1);
  }

  public String name(int number) {
    return names.get(number);
  }

  public int size() {
    return names.size();
  }
}
