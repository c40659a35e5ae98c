package dev.vigil.symbolic;

import dev.vigil.ir.Type;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds where strings end. */
final class Strings {
  /** Leaves room to count in an int, so that no sum of two lengths needs a precondition. */
  static final int LENGTH_BITS = 29;

  static final String ASSUMPTION = "strings are shorter than 512 MiB";
  private static final int MAX_CONSTANT_SCAN = 70_000;
  private static final int MAX_SYMBOLIC_SCAN = 300;
  private static final int MAX_DEPTH = 12;

  /**
   * @param length in elements
   * @param undefined when an element on the way was never written
   * @param certain when the length is right
   */
  private record Scan(Term length, Term undefined, Term certain) {
    static Scan of(Term length) {
      return new Scan(length, Term.FALSE, Term.TRUE);
    }
  }

  private record Key(Content content, Term offset, int width) {}

  private final Run run;
  private final Map<Key, Scan> scans = new HashMap<>();

  Strings(Run run) {
    this.run = run;
  }

  /** The length of the string that other code left in memory, which starts with this cell. */
  Term lengthFrom(Term cell) {
    run.record.assumptions.add(ASSUMPTION);
    return Terms.resize(
        Term.named(Op.APPLY, Unknowns.STRLEN, LENGTH_BITS, List.of(cell)), Long.SIZE, false);
  }

  Term length(State state, Heap heap, Term pointer, int width) {
    Term length =
        run.pointers.choose(
            run.pointers.targets(state, pointer),
            (object, target) -> scan(state, heap, object, target.offset(), width).length());
    return length == null ? Logic.number(0) : length;
  }

  void check(State state, Term when, Accesses.Use use, int width) {
    for (Pointers.Target part : run.pointers.targets(state, use.pointer())) {
      Pointers.Target target =
          new Pointers.Target(Logic.and(when, part.when()), part.object(), part.offset());
      Storage object = run.accesses.checkObject(state, target, use);
      if (object != null && object.size == null) {
        Demand demand =
            new Demand(
                Demand.Kind.STRING,
                object.base,
                target.offset(),
                Logic.number(width),
                use.element());
        run.checks.demand(state, target.when(), demand, () -> use.name().get() + " is null");
        if (mayHaveLostItsEnd(state.heap.contentOf(object), target.offset(), width)) {
          run.record.assumptions.add("it does not overwrite the zero that ends a given string");
        }
      } else if (object != null && object.size != null) {
        run.accesses.check(state, target, Logic.number(width), use);
        if (!state.dead) {
          checkEnd(state, target, object, object.size, use, width);
        }
      }
    }
  }

  /** A precondition speaks of the string as it was given. */
  private boolean mayHaveLostItsEnd(Content content, Term offset, int width) {
    return !(content instanceof Content.Foreign)
        && plainLength(content, offset, width, Long.MAX_VALUE, 0) == null
        && lastZero(content, width, Long.MAX_VALUE) == null;
  }

  private void checkEnd(
      State state, Pointers.Target target, Storage object, Term size, Accesses.Use use, int width) {
    Scan scan = scan(state, state.heap, object, target.offset(), width);
    Supplier<String> name = use.name();
    run.checks.require(
        state,
        Fault.NOT_MODELLED,
        target.when(),
        scan.certain(),
        List.of(),
        () -> "cannot find the zero at the end of " + name.get());
    run.checks.require(
        state,
        Fault.UNINITIALIZED,
        target.when(),
        Logic.not(scan.undefined()),
        List.of(),
        () -> name.get() + " is read as a string, but is not written up to a zero");
    Term holds =
        Accesses.fits(target.offset(), Logic.times(Terms.add(scan.length(), 1), width), size);
    run.checks.require(
        state,
        Fault.OUT_OF_BOUNDS,
        target.when(),
        holds,
        List.of(use.pointer(), scan.length(), size),
        () -> name.get() + " is read as a string, but has no zero at its end");
  }

  private Scan scan(State state, Heap heap, Storage object, Term offset, int width) {
    if (object.kind == Storage.Kind.WILD || object.kind == Storage.Kind.CODE) {
      return new Scan(anyLength(Unknown.Source.VAGUE), Term.FALSE, Term.FALSE);
    }
    Key key = new Key(heap.contentOf(object).frozen(), offset, width);
    Scan known = scans.get(key);
    if (known == null) {
      long end =
          object.size != null && object.size.isConstant() ? object.size.value() : Long.MAX_VALUE;
      Term plain = plainLength(key.content(), offset, width, end, 0);
      known = plain != null ? Scan.of(plain) : search(state, object, key, end);
      scans.put(key, known);
    }
    return known;
  }

  /** The length, where the way in which the string was made tells it; otherwise null. */
  private @Nullable Term plainLength(Content content, Term offset, int width, long end, int depth) {
    if (offset.isConstant()) {
      for (long i = 0; i < MAX_CONSTANT_SCAN; i++) {
        long at = offset.value() + i * width;
        Term element =
            at + width > end ? Term.constant(0, Byte.SIZE) : run.contents.read(content, at, width);
        if (!element.isConstant()) {
          break;
        }
        if (element.value() == 0) {
          return Logic.number(i);
        }
      }
    }
    if (depth > MAX_DEPTH) {
      return null;
    }
    return switch (content) {
      case Content.Foreign _ -> lengthFrom(run.contents.read(content, offset, width, Interval.ALL));
      case Content.Literal literal when literal.width == width && literal.text.indexOf(0) < 0 ->
          Logic.minus(
              Logic.number(literal.text.length()),
              Terms.apply(Op.SIGNED_DIVIDE, offset, Logic.number(width)));
      case Content.Cells cells
          when offset.isConstant() && cells.values.lastKey() + Long.BYTES <= offset.value() ->
          plainLength(cells.below, offset, width, end, depth + 1);
      case Content.Joined joined -> {
        Term yes = plainLength(joined.ifTrue, offset, width, end, depth + 3);
        Term no = yes == null ? null : plainLength(joined.ifFalse, offset, width, end, depth + 3);
        yield yes == null || no == null ? null : Logic.select(joined.condition, yes, no);
      }
      case Content.Overlay overlay -> copiedLength(overlay, offset, width, end, depth + 1);
      default -> null;
    };
  }

  private @Nullable Term copiedLength(
      Content.Overlay overlay, Term offset, int width, long end, int depth) {
    Term before =
        offset.equals(overlay.offset)
            ? Logic.number(0)
            : plainLength(overlay.below, offset, width, end, depth);
    if (before == null
        || !Logic.minus(Terms.add(offset, Logic.times(before, width)), overlay.offset)
            .equals(Logic.number(0))) {
      return null;
    }
    if (overlay.stringLength != null) {
      return Terms.add(before, overlay.stringLength);
    }
    Term from = Linear.of(Terms.add(overlay.offset, overlay.shift)).toTerm(Long.SIZE);
    Term copied = plainLength(overlay.source, from, width, Long.MAX_VALUE, depth);
    Term spare =
        copied == null
            ? null
            : Logic.minus(overlay.length, Logic.times(Terms.add(copied, 1), width));
    return copied != null && spare != null && spare.isConstant() && spare.value() >= 0
        ? Terms.add(before, copied)
        : null;
  }

  private Scan search(State state, Storage object, Key key, long end) {
    Term offset = key.offset();
    if (object.size == null) {
      return Scan.of(anyLength(Unknown.Source.ENVIRONMENT));
    }
    long count = offset.isConstant() ? (end - offset.value()) / key.width() : Long.MAX_VALUE;
    List<Term> elements = new ArrayList<>();
    boolean ended = false;
    while (offset.isConstant() && !ended && elements.size() < Math.min(count, MAX_SYMBOLIC_SCAN)) {
      Term element =
          run.contents.read(
              key.content(), offset.value() + (long) elements.size() * key.width(), key.width());
      elements.add(element);
      ended = element.op() == Op.UNDEFINED || (element.isConstant() && element.value() == 0);
    }
    if (ended || elements.size() == count) {
      Term length = Logic.number(elements.size());
      Term undefined = Term.FALSE;
      for (int i = elements.size() - 1; i >= 0; i--) {
        Term isEnd = Logic.isZero(run.contents.defined(elements.get(i)));
        length = Logic.select(isEnd, Logic.number(i), length);
        undefined =
            Logic.or(
                run.contents.undefinedWhen(elements.get(i)),
                Logic.and(Logic.not(isEnd), undefined));
      }
      return new Scan(length, undefined, Term.TRUE);
    }
    Term zero = lastZero(key.content(), key.width(), end);
    if (zero == null) {
      return new Scan(anyLength(Unknown.Source.VAGUE), Term.FALSE, Term.FALSE);
    }
    Term most = Terms.apply(Op.SIGNED_DIVIDE, Logic.minus(zero, offset), Logic.number(key.width()));
    Term length = anyLength(Unknown.Source.VAGUE);
    Term first =
        run.contents.read(
            key.content(),
            offset,
            key.width(),
            run.memory.extentOf(state, object, offset, Logic.number(key.width())));
    return new Scan(
        Logic.select(Logic.less(true, length, most), length, most),
        run.contents.undefinedWhen(first),
        Logic.atMost(true, offset, zero));
  }

  /** The offset of an element that is plainly zero. */
  private @Nullable Term lastZero(Content content, int width, long end) {
    Term zero = Term.constant(0, width * Byte.SIZE);
    if (content instanceof Content.Overlay write
        && write.length.equals(Logic.number(width))
        && run.contents.read(content, write.offset, width, write.extent).equals(zero)) {
      return write.offset;
    }
    long last = content instanceof Content.Cells cells ? cells.values.lastKey() : end - width;
    for (long at : new long[] {end - width, last}) {
      if (at < Long.MAX_VALUE - width && run.contents.read(content, at, width).equals(zero)) {
        return Logic.number(at);
      }
    }
    return null;
  }

  Term anyLength(Unknown.Source source) {
    run.record.assumptions.add(ASSUMPTION);
    Term length =
        run.unknowns.fresh(
            source, new Type.Int(LENGTH_BITS, false), LENGTH_BITS, () -> "the string's length");
    return Terms.resize(length, Long.SIZE, false);
  }
}
