package dev.vigil.smt;

import dev.vigil.smt.Term.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Conditions as numbered nodes, each after its operands. An unknown is known by its number alone,
 * so conditions that differ only in their unknowns are equal circuits, with the same solutions.
 */
final class Circuit {
  private static final int FIELDS = 5;

  private final List<Term> terms = new ArrayList<>();
  private final Map<Term, Integer> numbers = new HashMap<>();

  /** For each node: its kind and width, its constant, and its three operands. */
  private long[] wiring = new long[64 * FIELDS];

  final int[] roots;
  final int size;

  /** By node, for the loops that go over them many times. Each unknown is a symbol here. */
  final Op[] ops;

  final int[] bits;
  final int[] lefts;
  final int[] rights;

  Circuit(List<Term> conditions) {
    roots = new int[conditions.size()];
    for (int i = 0; i < roots.length; i++) {
      roots[i] = add(conditions.get(i));
    }
    size = terms.size();
    ops = new Op[size];
    bits = new int[size];
    lefts = new int[size];
    rights = new int[size];
    for (int node = 0; node < size; node++) {
      ops[node] = kindOf(term(node));
      bits[node] = term(node).bits();
      lefts[node] = operand(node, 0);
      rights[node] = operand(node, 1);
    }
  }

  private static Op kindOf(Term term) {
    return term.op().isUninterpreted() ? Op.SYMBOL : term.op();
  }

  /** What equal circuits have in common. */
  static final class Form {
    private final long[] wiring;
    private final int[] roots;

    private Form(long[] wiring, int[] roots) {
      this.wiring = wiring;
      this.roots = roots;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Form that
          && Arrays.equals(wiring, that.wiring)
          && Arrays.equals(roots, that.roots);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(wiring);
    }
  }

  Form form() {
    return new Form(Arrays.copyOf(wiring, FIELDS * size), roots);
  }

  Term term(int node) {
    return terms.get(node);
  }

  int operand(int node, int position) {
    return (int) wiring[FIELDS * node + 2 + position];
  }

  List<Term> unknowns() {
    return terms.stream().filter(term -> term.op().isUninterpreted()).toList();
  }

  /** Gives the {@link #unknowns} the values, in order. */
  Model assign(List<Term> values) {
    Map<Term, Term> assignment = new LinkedHashMap<>();
    unknowns().forEach(unknown -> assignment.put(unknown, values.get(assignment.size())));
    return new Model(assignment);
  }

  /** Roughly, what Z3 builds of it before it starts to count its work. */
  long gates() {
    long gates = 0;
    for (Term term : terms) {
      if (!term.op().isUninterpreted() && !term.isConstant()) {
        long width = term.left().bits();
        gates +=
            switch (term.op()) {
              case MULTIPLY ->
                  width
                      * (term.right().isConstant()
                          ? Long.bitCount(Math.abs(term.right().value()))
                          : width / 2);
              case PRODUCT_FITS,
                  SIGNED_DIVIDE,
                  UNSIGNED_DIVIDE,
                  SIGNED_REMAINDER,
                  UNSIGNED_REMAINDER ->
                  2 * width * width;
              default -> Math.max(width, term.bits());
            };
      }
    }
    return gates;
  }

  @SuppressWarnings("EnumOrdinal") // It is compared within one process.
  private int add(Term term) {
    Integer known = numbers.get(term);
    if (known != null) {
      return known;
    }
    boolean isUnknown = term.op().isUninterpreted();
    int count = isUnknown ? 0 : term.arity();
    int first = count > 0 ? add(term.left()) : 0;
    int second = count > 1 ? add(term.right()) : 0;
    int third = count > 2 ? add(term.operand(2)) : 0;
    int node = terms.size();
    int at = FIELDS * node;
    if (at == wiring.length) {
      wiring = Arrays.copyOf(wiring, 2 * at);
    }
    wiring[at] = kindOf(term).ordinal() * 128L + term.bits();
    wiring[at + 1] = isUnknown ? 0 : term.value();
    wiring[at + 2] = first;
    wiring[at + 3] = second;
    wiring[at + 4] = third;
    terms.add(term);
    numbers.put(term, node);
    return node;
  }
}
