package dev.vigil.analysis.safety;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.spec.SpecExpr;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Linear;
import dev.vigil.symbolic.Logic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes terms as expressions of a contract, whose arithmetic is mathematical. */
final class Expressions {
  private final Naming naming;
  private final Execution execution;

  /** Java has no unsigned types to cast to, but for char. */
  private final boolean isJava;

  private boolean hasGivenUp;

  Expressions(Naming naming, Execution execution, boolean isJava) {
    this.naming = naming;
    this.execution = execution;
    this.isJava = isJava;
  }

  /** Notes that what is being written will say nothing to a reader. */
  void giveUp() {
    hasGivenUp = true;
  }

  boolean takeGivingUp() {
    boolean had = hasGivenUp;
    hasGivenUp = false;
    return had;
  }

  SpecExpr condition(Term term) {
    return switch (term.op()) {
      case CONSTANT -> term.value() != 0 ? SpecExpr.Literal.TRUE : SpecExpr.Literal.FALSE;
      case NOT -> denial(term.left());
      case AND -> SpecExpr.all(Logic.conjuncts(term).stream().map(this::condition).toList());
      case OR -> SpecExpr.or(condition(term.left()), condition(term.right()));
      case EQUAL -> comparison(BinaryOp.EQUAL, term);
      case SIGNED_LESS, UNSIGNED_LESS -> comparison(BinaryOp.LESS, term);
      case PRODUCT_FITS -> {
        SpecExpr product =
            new SpecExpr.Binary(
                BinaryOp.MULTIPLY, number(term.left(), true), number(term.right(), true));
        Interval all = Interval.full(term.left().bits());
        SpecExpr notTooHigh =
            new SpecExpr.Binary(BinaryOp.LESS_EQUAL, product, new SpecExpr.Literal(all.high()));
        yield SpecExpr.and(
            new SpecExpr.Binary(BinaryOp.GREATER_EQUAL, product, new SpecExpr.Literal(all.low())),
            notTooHigh);
      }
      case SELECT ->
          new SpecExpr.Conditional(
              condition(term.left()), condition(term.right()), condition(Logic.otherwise(term)));
      case XOR ->
          new SpecExpr.Binary(BinaryOp.NOT_EQUAL, condition(term.left()), condition(term.right()));
      default -> {
        Naming.Name name = natural(term);
        yield name.type().equals(Type.BOOL)
            ? name.expression()
            : new SpecExpr.Binary(BinaryOp.NOT_EQUAL, name.expression(), SpecExpr.Literal.FALSE);
      }
    };
  }

  private SpecExpr denial(Term term) {
    if (term.op() == Op.AND) {
      return Logic.conjuncts(term).stream()
          .map(part -> condition(Logic.not(part)))
          .reduce(SpecExpr::or)
          .orElseThrow();
    }
    return switch (term.op()) {
      case EQUAL -> comparison(BinaryOp.NOT_EQUAL, term);
      case SIGNED_LESS, UNSIGNED_LESS -> comparison(BinaryOp.GREATER_EQUAL, term);
      default -> new SpecExpr.Not(condition(term));
    };
  }

  private SpecExpr comparison(BinaryOp op, Term term) {
    Term left = term.left();
    Term right = term.right();
    if (left.bits() == 1) {
      return new SpecExpr.Binary(op, condition(left), condition(right));
    }
    Type type = natural(left.isConstant() ? right : left).type();
    if (type instanceof Type.Pointer
        && !left.isConstant()
        && (!right.isConstant() || right.value() == 0)) {
      SpecExpr other =
          right.isConstant()
              ? new SpecExpr.Cast(type, SpecExpr.Literal.FALSE)
              : natural(right).expression();
      return new SpecExpr.Binary(op, natural(left).expression(), other);
    }
    boolean signed = term.op() == Op.EQUAL ? Type.isSigned(type) : term.op() == Op.SIGNED_LESS;
    if (left.isConstant()) {
      return new SpecExpr.Binary(
          op == BinaryOp.LESS ? BinaryOp.GREATER : BinaryOp.LESS_EQUAL,
          number(right, signed),
          number(left, signed));
    }
    return new SpecExpr.Binary(op, number(left, signed), number(right, signed));
  }

  /** A 64-bit size, count or offset, whose sums do not wrap. */
  SpecExpr exact(Term term) {
    return sum(Linear.mathematical(term), term.bits()).expression();
  }

  /** An expression whose value is that of the term, read with or without a sign. */
  SpecExpr number(Term term, boolean signed) {
    Type.Int type = new Type.Int(term.bits(), signed && term.bits() > 1);
    if (term.isConstant()) {
      SpecExpr literal = new SpecExpr.Literal(type.normalize(term.value()));
      return !signed && type.normalize(term.value()) < 0
          ? new SpecExpr.Cast(type, literal)
          : literal;
    }
    Naming.Name name = natural(term);
    boolean fits =
        name.type() instanceof Type.Int own
            && (own.bits() < type.bits() ? !own.signed() || signed : own.equals(type));
    return fits ? name.expression() : cut(type, name.expression());
  }

  private SpecExpr cut(Type.Int type, SpecExpr value) {
    if (type.bits() % Byte.SIZE == 0
        && Integer.bitCount(type.bits()) == 1
        && (!isJava || type.signed() || type.bits() == Character.SIZE)) {
      boolean isRecast =
          value instanceof SpecExpr.Cast(Type.Int inner, _) && inner.bits() >= type.bits();
      return new SpecExpr.Cast(type, isRecast ? value.operands().getFirst() : value);
    }
    hasGivenUp |= type.signed() || type.bits() == Long.SIZE;
    return new SpecExpr.Binary(BinaryOp.AND, value, new SpecExpr.Literal(type.normalize(-1)));
  }

  /** The term as it is most easily said, with a type that holds its value. */
  private Naming.Name natural(Term term) {
    if (term.op().isUninterpreted()) {
      Naming.Name name = naming.of(term);
      hasGivenUp |= name.type() instanceof Type.Floating;
      return name;
    }
    return naming.remembered(term, () -> computed(term));
  }

  private Naming.Name computed(Term term) {
    int bits = term.bits();
    return switch (term.op()) {
      case CONSTANT ->
          new Naming.Name(new SpecExpr.Literal(term.value()), new Type.Int(bits, true));
      case SIGN_EXTEND, ZERO_EXTEND -> {
        boolean signed = term.op() == Op.SIGN_EXTEND;
        SpecExpr inner =
            term.left().bits() == 1
                ? new SpecExpr.Conditional(
                    condition(term.left()), SpecExpr.Literal.TRUE, SpecExpr.Literal.FALSE)
                : number(term.left(), signed);
        yield new Naming.Name(inner, new Type.Int(term.left().bits(), signed));
      }
      case EXTRACT -> extract(term);
      case ADD, SUBTRACT -> wrapped(term);
      case MULTIPLY ->
          term.right().isConstant()
              ? wrapped(term)
              : operation(
                  BinaryOp.MULTIPLY, term, Type.isSigned(natural(term.left()).type()), true);
      case SIGNED_DIVIDE, UNSIGNED_DIVIDE ->
          operation(BinaryOp.DIVIDE, term, term.op() == Op.SIGNED_DIVIDE, false);
      case SIGNED_REMAINDER, UNSIGNED_REMAINDER ->
          operation(BinaryOp.REMAINDER, term, term.op() == Op.SIGNED_REMAINDER, false);
      case SIGNED_SHIFT_RIGHT, UNSIGNED_SHIFT_RIGHT ->
          operation(BinaryOp.SHIFT_RIGHT, term, term.op() == Op.SIGNED_SHIFT_RIGHT, false);
      case SHIFT_LEFT ->
          operation(BinaryOp.SHIFT_LEFT, term, Type.isSigned(natural(term.left()).type()), true);
      case AND, OR, XOR ->
          bits == 1
              ? new Naming.Name(condition(term), Type.BOOL)
              : operation(
                  term.op() == Op.AND
                      ? BinaryOp.AND
                      : term.op() == Op.OR ? BinaryOp.OR : BinaryOp.XOR,
                  term,
                  Type.isSigned(natural(term.left()).type()),
                  false);
      case SELECT -> {
        Naming.Name model =
            natural(term.right().isConstant() ? Logic.otherwise(term) : term.right());
        boolean points = model.type() instanceof Type.Pointer;
        boolean signed =
            Type.isSigned(model.type())
                || (model.type() instanceof Type.Int own && own.bits() < bits);
        List<SpecExpr> arms =
            term.operands().subList(1, 3).stream()
                .map(arm -> points ? natural(arm).expression() : number(arm, signed))
                .toList();
        yield new Naming.Name(
            new SpecExpr.Conditional(condition(term.left()), arms.getFirst(), arms.getLast()),
            points ? model.type() : new Type.Int(bits, signed));
      }
      case CONCAT -> {
        SpecExpr high =
            new SpecExpr.Binary(
                BinaryOp.SHIFT_LEFT,
                number(term.left(), false),
                new SpecExpr.Literal(term.right().bits()));
        yield new Naming.Name(
            new SpecExpr.Binary(BinaryOp.OR, high, number(term.right(), false)),
            new Type.Int(bits, false));
      }
      default -> new Naming.Name(condition(term), Type.BOOL);
    };
  }

  private Naming.Name extract(Term term) {
    Naming.Name member =
        term.left().op() == Op.CELL
            ? naming.part(term.left(), (int) term.value(), term.bits())
            : null;
    if (member != null) {
      return member;
    }
    SpecExpr whole = number(term.left(), Type.isSigned(natural(term.left()).type()));
    SpecExpr shifted =
        term.value() == 0
            ? whole
            : new SpecExpr.Binary(BinaryOp.SHIFT_RIGHT, whole, new SpecExpr.Literal(term.value()));
    Type.Int type = new Type.Int(term.bits(), term.bits() == Integer.SIZE);
    return new Naming.Name(cut(type, shifted), term.bits() == 1 ? new Type.Int(2, false) : type);
  }

  private Naming.Name operation(BinaryOp op, Term term, boolean signed, boolean mayWrap) {
    Type.Int type = new Type.Int(term.bits(), signed);
    SpecExpr value =
        new SpecExpr.Binary(op, number(term.left(), signed), number(term.right(), signed));
    return new Naming.Name(mayWrap && wraps(term) ? cut(type, value) : value, type);
  }

  private Naming.Name wrapped(Term term) {
    Term base = term.base();
    if (base.op().isUninterpreted()
        && naming.of(base).type() instanceof Type.Pointer pointer
        && Linear.of(term).coefficients().values().stream().allMatch(factor -> factor > 0)) {
      return new Naming.Name(naming.pointer(term, Type.VOID), pointer);
    }
    Naming.Name sum = sum(Linear.of(term), term.bits());
    boolean isWidened =
        Linear.of(term).coefficients().keySet().stream().allMatch(Logic::isExtension)
            && term.bits() == Long.SIZE;
    return isWidened
        ? new Naming.Name(sum.expression(), Type.LONG)
        : wraps(term) && !staysInRange(term)
            ? new Naming.Name(cut((Type.Int) sum.type(), sum.expression()), sum.type())
            : sum;
  }

  /** As {@code a.length - 1} does, whatever the length. */
  private static boolean staysInRange(Term term) {
    Linear sum = Linear.of(term);
    double low = Term.constant(sum.constant(), term.bits()).value();
    double high = low;
    for (Map.Entry<Term, Long> part : sum.coefficients().entrySet()) {
      Term atom = part.getKey();
      if (atom.op() != Op.ZERO_EXTEND) {
        return false;
      }
      double most = part.getValue() * (Math.pow(2, atom.left().bits()) - 1);
      low += Math.min(0, most);
      high += Math.max(0, most);
    }
    Interval all = Interval.full(term.bits());
    return low >= all.low() && high <= all.high();
  }

  private boolean wraps(Term term) {
    return !execution.unwrapped.contains(term);
  }

  /** What is added comes first, so that it reads as it was written. */
  private Naming.Name sum(Linear sum, int bits) {
    SpecExpr total = null;
    boolean signed = true;
    List<Map.Entry<Term, Long>> parts = new ArrayList<>(sum.coefficients().entrySet());
    parts.sort(Comparator.comparing(part -> part.getValue() < 0));
    boolean startsWithConstant =
        parts.isEmpty() || (parts.getFirst().getValue() < 0 && sum.constant() != 0);
    long constant = Term.constant(sum.constant(), bits).value();
    if (startsWithConstant) {
      total = new SpecExpr.Literal(constant);
    }
    for (Map.Entry<Term, Long> part : parts) {
      Naming.Name name = natural(part.getKey());
      SpecExpr atom =
          name.type() instanceof Type.Pointer
              ? new SpecExpr.Cast(new Type.Pointer(Naming.CHAR, bits), name.expression())
              : name.expression();
      signed &= !(name.type() instanceof Type.Int own && !own.signed() && own.bits() == bits);
      long factor = Math.abs(part.getValue());
      SpecExpr scaled =
          factor == 1
              ? atom
              : new SpecExpr.Binary(BinaryOp.MULTIPLY, new SpecExpr.Literal(factor), atom);
      BinaryOp op = part.getValue() < 0 ? BinaryOp.SUBTRACT : BinaryOp.ADD;
      total =
          total == null && op == BinaryOp.ADD
              ? scaled
              : new SpecExpr.Binary(op, total == null ? SpecExpr.Literal.FALSE : total, scaled);
    }
    SpecExpr all = Objects.requireNonNull(total);
    return new Naming.Name(
        startsWithConstant || constant == 0
            ? all
            : new SpecExpr.Binary(BinaryOp.ADD, all, new SpecExpr.Literal(constant)),
        new Type.Int(bits, signed));
  }
}
