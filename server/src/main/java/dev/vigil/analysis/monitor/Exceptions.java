package dev.vigil.analysis.monitor;

import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Exceptions as values. All of one class are one term, so that the paths which throw them merge and
 * handlers can still tell which clause takes them.
 */
final class Exceptions {
  /**
   * @param explicit whether some code declares or throws it; the others reach handlers, but leaving
   *     a function by one is no fault, as nearly every call could
   */
  record Kind(Type.Instance type, boolean explicit) {}

  private final Map<Term, Kind> kinds = new HashMap<>();

  Term of(Kind kind) {
    Term term =
        Term.named(
            Term.Op.GLOBAL,
            (kind.explicit() ? "throw " : "implicit ") + kind.type().name(),
            64,
            List.of());
    kinds.put(term, kind);
    return term;
  }

  @Nullable Kind kindOf(Term value) {
    return kinds.isEmpty() ? null : kinds.get(value);
  }

  Term instanceOf(Term value, Type tested) {
    Kind kind = kindOf(value);
    if (kind != null
        && tested instanceof Type.Instance type
        && (kind.type().isA(type) || !type.isA(kind.type()))) {
      return kind.type().isA(type) ? Term.TRUE : Term.FALSE;
    }
    String name = tested instanceof Type.Instance type ? type.name() : tested.toString();
    return Terms.apply(
        Term.Op.AND,
        Terms.isNonZero(value),
        Term.named(Term.Op.APPLY, "instanceof " + name, 1, List.of(value)));
  }
}
