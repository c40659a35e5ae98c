package dev.vigil.spec;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The effects that an analysis carries out itself, whether or not a monitor listens. */
public enum EffectKind {
  ESCAPE(1),
  SHARE_CONTENTS(1),
  WRAP(2),
  HOLD(2),
  BELONGS_TO(2),
  /** If the call throws, it has closed its receiver. */
  CLOSED_BY_FAILURE(0),
  FORGET(1),
  CHECK_CONTEXT(0),
  YIELD(0),
  THREAD(1),
  /** {@code copy(to, from, bytes)}; in Java it counts elements. */
  COPY(3),
  /** {@code fill(to, value, elements)}. */
  FILL(3),
  FREE(1),
  /** The preconditions are an assertion of the caller's. */
  ASSERTION(0),
  /** The call does not return, which is no fault. */
  EXIT(0),
  /** The call does not return, as when an argument check fails. */
  ABORT(0),
  /** {@code format(f)}: each argument that it prints with {@code %s} must be a string. */
  FORMAT(1),
  /** {@code print_into(to)}: what the format gives is put there. */
  PRINT_INTO(1),
  /** {@code scan(f)}: the further arguments are written as a format of {@code scanf} says. */
  SCAN(1),
  /** {@code parse(text)}: the result is the decimal number that the text spells. */
  PARSE(1);

  private static final Map<String, EffectKind> BY_WORD =
      Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(EffectKind::word, kind -> kind));

  final int arity;

  EffectKind(int arity) {
    this.arity = arity;
  }

  static Optional<EffectKind> named(String word) {
    return Optional.ofNullable(BY_WORD.get(word));
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
