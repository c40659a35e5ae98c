package dev.vigil.spec;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A value in UC-Crux's JSON, where a variant is a {@code tag} with its {@code contents}. */
record UcCruxNode(JsonNode json, String pointer) {
  /** What is wrong with the value at a JSON pointer. */
  static final class Mistake extends RuntimeException {
    final String pointer;

    Mistake(String pointer, String message) {
      super(message, null, false, false);
      this.pointer = pointer;
    }
  }

  Mistake mistake(String message) {
    return new Mistake(pointer, message);
  }

  boolean has(String member) {
    return json.hasNonNull(member);
  }

  UcCruxNode get(String member) {
    if (!has(member)) {
      throw mistake("\"" + member + "\" is missing");
    }
    return new UcCruxNode(
        json.get(member), pointer + "/" + member.replace("~", "~0").replace("/", "~1"));
  }

  List<String> memberNames() {
    if (!json.isObject()) {
      throw mistake("expected an object");
    }
    return json.properties().stream().map(Map.Entry::getKey).toList();
  }

  String tag() {
    return get("tag").text();
  }

  UcCruxNode contents() {
    return get("contents");
  }

  List<UcCruxNode> list() {
    if (!json.isArray()) {
      throw mistake("expected a list");
    }
    return IntStream.range(0, json.size())
        .mapToObj(i -> new UcCruxNode(json.get(i), pointer + "/" + i))
        .toList();
  }

  List<UcCruxNode> tuple(int length) {
    if (list().size() != length) {
      throw mistake("expected a list of " + length + ", found " + json.size());
    }
    return list();
  }

  String text() {
    if (!json.isTextual()) {
      throw mistake("expected a string");
    }
    return json.asText();
  }

  BigInteger natural() {
    if (!json.isIntegralNumber() || json.bigIntegerValue().signum() < 0) {
      throw mistake("expected a whole number that is not negative");
    }
    return json.bigIntegerValue();
  }

  int count() {
    if (natural().bitLength() >= Integer.SIZE) {
      throw mistake(natural() + " is too large");
    }
    return natural().intValue();
  }
}
