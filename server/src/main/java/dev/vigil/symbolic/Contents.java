package dev.vigil.symbolic;

import dev.vigil.smt.Bits;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads and writes bytes. Targets are taken to be little-endian. */
final class Contents {
  private static final int MAX_CANDIDATES = 1100;

  /** With the terms that it is made of. */
  private static final int WORDS_PER_ANSWER = 100;

  private final Run run;
  private final IdentityHashMap<Content, Map<Content.Read, Term>> answers = new IdentityHashMap<>();
  private final IdentityHashMap<Term, Term> undefinedness = new IdentityHashMap<>();

  Contents(Run run) {
    this.run = run;
  }

  static Content filled(Term element) {
    return new Content.Repeated(element);
  }

  static Interval extentOf(long offset, long size) {
    return new Interval(offset, offset + size - 1);
  }

  Term read(Content content, long offset, int size) {
    return read(content, Logic.number(offset), size, extentOf(offset, size));
  }

  /**
   * @param extent the offsets of all the bytes that it can touch
   */
  Term read(Content content, Term offset, int size, Interval extent) {
    run.spend(1);
    Interval within = offset.isConstant() ? extentOf(offset.value(), size) : extent;
    if (content instanceof Content.Cells cells) {
      return offset.isConstant()
          ? at(cells, offset.value(), size)
          : anywhere(cells, cells.below, offset, size, within);
    }
    Content.Read read = new Content.Read(offset, size, within);
    return switch (content) {
      case Content.Repeated repeated -> repeat(repeated.element, offset, size);
      case Content.Literal literal ->
          offset.isConstant()
              ? at(literal, offset.value(), size)
              : anywhere(literal, filled(Term.constant(0, Byte.SIZE)), offset, size, within);
      case Content.Foreign foreign -> cell(foreign, read);
      case Content.Patched patched ->
          read(patched.extent.overlaps(within) ? patched.patch : patched.below, read);
      default -> remembered(content, read);
    };
  }

  /** The content with a value at an offset, changed in place if {@code owner} may. */
  Content write(Content content, Object owner, Term offset, Term value, Interval extent) {
    int size = value.bits() / Byte.SIZE;
    if (!offset.isConstant()) {
      return new Content.Overlay(
          content.frozen(),
          offset,
          Logic.number(size),
          extent,
          filled(value),
          Logic.minus(Logic.number(0), offset));
    }
    Content.Cells cells =
        content instanceof Content.Cells top && owner.equals(top.owner)
            ? top
            : new Content.Cells(content, owner);
    long start = offset.value();
    split(cells, start);
    split(cells, start + size);
    if (size > 1) {
      cells.values.subMap(start, false, start + size, false).clear();
    }
    cells.values.put(start, value);
    return cells;
  }

  /** When some part of a value was never written. */
  Term undefinedWhen(Term value) {
    if (!Bits.mayBeUndefined(value) || value.op().isUninterpreted()) {
      return Terms.truth(value.op() == Op.UNDEFINED);
    }
    Term known = undefinedness.get(value);
    if (known == null) {
      if (value.op() == Op.SELECT) {
        known =
            Logic.select(
                value.left(), undefinedWhen(value.right()), undefinedWhen(Logic.otherwise(value)));
      } else {
        known = value.operands().stream().map(this::undefinedWhen).reduce(Term.FALSE, Logic::or);
      }
      undefinedness.put(value, known);
    }
    return known;
  }

  /** The value, for the paths on which it was written. */
  Term defined(Term value) {
    return Bits.mayBeUndefined(value) ? defined(value, new IdentityHashMap<>()) : value;
  }

  private Term defined(Term value, Map<Term, Term> done) {
    if (!Bits.mayBeUndefined(value) || value.op().isUninterpreted()) {
      return value.op() == Op.UNDEFINED ? Term.constant(0, value.bits()) : value;
    }
    Term known = done.get(value);
    if (known == null) {
      boolean isChoice = value.op() == Op.SELECT;
      if (isChoice && value.right().op() == Op.UNDEFINED) {
        known = defined(Logic.otherwise(value), done);
      } else if (isChoice && Logic.otherwise(value).op() == Op.UNDEFINED) {
        known = defined(value.right(), done);
      } else {
        known = Terms.rebuild(value, value.operands().stream().map(p -> defined(p, done)).toList());
      }
      known = run.unknowns.intern(known);
      done.put(value, known);
    }
    return known;
  }

  /** A value that is undefined if an earlier one was and is still there. */
  Term blur(Term earlier, Term value, Term stillThere) {
    return Logic.select(
        Logic.and(stillThere, undefinedWhen(earlier)), Bits.undefined(value.bits()), value);
  }

  private Term anyValue(Term earlier) {
    return blur(earlier, run.unknowns.vague(earlier.bits()), run.unknowns.vague(1));
  }

  private Term remembered(Content content, Content.Read read) {
    Map<Content.Read, Term> given = answers.computeIfAbsent(content, _ -> new HashMap<>());
    Term known = given.get(read);
    if (known == null) {
      known =
          switch (content) {
            case Content.Overlay overlay -> through(overlay, read);
            case Content.Joined joined -> either(joined, read);
            case Content.Rewritten rewritten ->
                rewritten.rewriter.apply(read(rewritten.below, read));
            case Content.Blurred blurred -> anyValue(read(blurred.before, read));
            default -> throw new IllegalArgumentException("nothing to remember of " + content);
          };
      known = run.unknowns.intern(known);
      given.put(read, known);
      run.retain(WORDS_PER_ANSWER);
    }
    return known;
  }

  private Term read(Content content, Content.Read read) {
    return read(content, read.offset(), read.size(), read.extent());
  }

  private Term cell(Content.Foreign foreign, Content.Read read) {
    Term address = Memory.address(foreign.base, read.offset());
    int bits = read.size() * Byte.SIZE;
    Term cell = run.unknowns.intern(Term.cell(address, bits, foreign.epoch.id()));
    if (foreign.mayBeUnchanged && foreign.epoch.id() != 0) {
      Content before = foreign.before;
      if (!foreign.epoch.writers().isEmpty()) {
        run.unknowns.noteKeptSince(cell, foreign.since);
      }
      run.unknowns.noteEarlier(
          cell, () -> before == null ? Term.cell(address, bits) : read(before, read));
    }
    return cell;
  }

  /** Two unknown values of one cell need no choice between them, which keeps pointers simple. */
  private Term either(Content.Joined joined, Content.Read read) {
    Term yes = read(joined.ifTrue, read);
    Term no = read(joined.ifFalse, read);
    Term choice = Logic.select(joined.condition, yes, no);
    if (joined.epoch != null
        && yes.op() == Op.CELL
        && no.op() == Op.CELL
        && !yes.equals(no)
        && yes.left().equals(no.left())
        && run.unknowns.sourceOf(yes) == joined.epoch.source()
        && run.unknowns.sourceOf(no) == joined.epoch.source()
        && yes.left().base().equals(joined.base)) {
      Term cell = Term.cell(yes.left(), yes.bits(), joined.epoch.id());
      run.unknowns.noteEarlier(cell, () -> choice);
      return cell;
    }
    return choice;
  }

  private Term through(Content.Overlay overlay, Content.Read read) {
    if (!overlay.extent.overlaps(read.extent())) {
      return read(overlay.below, read);
    }
    int size = read.size();
    Term distance = Logic.minus(read.offset(), overlay.offset);
    Linear gap = Linear.of(distance);
    if (overlay.length.isConstant() && misses(gap, size, overlay.length.value())) {
      return read(overlay.below, read);
    }
    boolean exactlyInside =
        distance.isConstant()
            && overlay.length.isConstant()
            && distance.value() >= 0
            && distance.value() + size <= overlay.length.value();
    if (!exactlyInside && !(isMultiple(gap, size) && isMultiple(Linear.of(overlay.length), size))) {
      return byBytes(overlay, read);
    }
    boolean isOneValue = overlay.length.equals(Logic.number(size));
    Term inside =
        isOneValue
            ? sameOffset(read.offset(), overlay.offset)
            : Logic.less(false, distance, overlay.length);
    Term beyond = Logic.minus(distance, overlay.length);
    if (inside.equals(Term.FALSE)
        || (beyond.isConstant() && beyond.value() >= 0)
        || (distance.isConstant() && distance.value() < 0)) {
      return read(overlay.below, read);
    }
    Term from = Linear.of(Terms.add(read.offset(), overlay.shift)).toTerm(Long.SIZE);
    Interval extent =
        overlay.shift.isConstant()
            ? read.extent().meet(overlay.extent).plus(Interval.of(overlay.shift.value()))
            : Interval.ALL;
    Term copied = read(overlay.source, from, size, extent);
    return exactlyInside || inside.equals(Term.TRUE)
        ? copied
        : Logic.select(inside, copied, read(overlay.below, read));
  }

  /** Indices are compared rather than offsets, which is easier on the reader and the solver. */
  private static Term sameOffset(Term left, Term right) {
    Linear difference = Linear.of(Logic.minus(left, right));
    long stride = difference.stride();
    if (stride <= 1) {
      return Logic.equal(left, right);
    }
    if (difference.constant() % stride != 0) {
      return Term.FALSE;
    }
    Linear divided = difference.dividedBy(stride);
    Term sum = new Linear(divided.coefficients(), 0).toTerm(Long.SIZE);
    return sum.op() == Op.SUBTRACT && divided.constant() == 0
        ? Logic.equal(sum.left(), sum.right())
        : Logic.equal(sum, Logic.number(-divided.constant()));
  }

  /** Whether a read this far from a stretch cannot touch it, as with two members of elements. */
  private static boolean misses(Linear gap, int size, long length) {
    long stride = gap.stride();
    if (stride == 0) {
      return gap.constant() >= length || gap.constant() + size <= 0;
    }
    long phase = Math.floorMod(gap.constant(), stride);
    return phase >= length && phase + size <= stride;
  }

  private static boolean isMultiple(Linear sum, int size) {
    return sum.stride() % size == 0 && sum.constant() % size == 0;
  }

  private Term byBytes(Content content, Content.Read read) {
    Term value = read(content, read.offset(), 1, read.extent());
    for (int i = 1; i < read.size(); i++) {
      value = Bits.concat(read(content, Terms.add(read.offset(), i), 1, read.extent()), value);
    }
    return value;
  }

  private Term repeat(Term element, Term offset, int size) {
    int width = element.bits() / Byte.SIZE;
    Linear place = Linear.of(offset);
    boolean hasPhase = place.stride() % width == 0;
    int phase = hasPhase ? Math.floorMod(place.constant(), width) : 0;
    if (hasPhase && phase + size <= width) {
      return Bits.extract(element, phase * Byte.SIZE, size * Byte.SIZE);
    }
    if (size > 1) {
      Term low = repeat(element, offset, 1);
      return Bits.concat(repeat(element, Terms.add(offset, 1), size - 1), low);
    }
    Term position = Terms.apply(Op.UNSIGNED_REMAINDER, offset, Logic.number(width));
    Term value = Bits.extract(element, 0, Byte.SIZE);
    for (int i = 1; i < width; i++) {
      Term part = Bits.extract(element, i * Byte.SIZE, Byte.SIZE);
      value = Logic.select(Logic.equal(position, Logic.number(i)), part, value);
    }
    return value;
  }

  private static Term at(Content.Literal literal, long offset, int size) {
    long value = 0;
    for (int i = size - 1; i >= 0; i--) {
      long index = Math.floorDiv(offset + i, literal.width);
      long element =
          index >= 0 && index < literal.text.length() ? literal.text.charAt((int) index) : 0;
      value =
          value << Byte.SIZE | (element >> (Math.floorMod(offset + i, literal.width) * 8) & 0xff);
    }
    return Term.constant(value, size * Byte.SIZE);
  }

  private Term at(Content.Cells cells, long offset, int size) {
    Map.Entry<Long, Term> first = cells.values.floorEntry(offset);
    long available = first == null ? 0 : first.getKey() + first.getValue().bits() / 8 - offset;
    int taken;
    Term low;
    if (first != null && available > 0) {
      taken = (int) Math.min(available, size);
      low = Bits.extract(first.getValue(), (int) (offset - first.getKey()) * 8, taken * 8);
    } else {
      Long next = cells.values.higherKey(offset);
      taken =
          next == null || next - offset >= size || next - offset < 0 ? size : (int) (next - offset);
      low = read(cells.below, offset, taken);
    }
    return taken == size ? low : Bits.concat(at(cells, offset + taken, size - taken), low);
  }

  /** Reads at an unknown offset by choosing among those at which the content has values. */
  private Term anywhere(Content content, Content below, Term offset, int size, Interval extent) {
    Linear place = Linear.of(offset);
    long stride = Math.max(1, place.stride());
    List<Long> candidates = candidates(content, place.constant(), stride, size, extent);
    if (candidates.size() > MAX_CANDIDATES) {
      return anyValue(read(below, offset, size, extent));
    }
    boolean coversAll =
        !candidates.isEmpty()
            && candidates.getFirst() - stride < extent.low()
            && candidates.getLast() + stride + size - 1 > extent.high()
            && candidates.getLast() - candidates.getFirst() == stride * (candidates.size() - 1);
    Term value = coversAll ? null : read(below, offset, size, extent);
    for (int last = candidates.size() - 1; last >= 0; ) {
      Term here = read(content, candidates.get(last), size);
      int first = last;
      while (first > 0
          && candidates.get(first) - candidates.get(first - 1) == stride
          && read(content, candidates.get(first - 1), size).equals(here)) {
        first--;
      }
      Term start = Logic.number(candidates.get(first));
      Term chosen =
          first == last
              ? sameOffset(offset, start)
              : Logic.atMost(
                  false,
                  Logic.minus(offset, start),
                  Logic.number(candidates.get(last) - candidates.get(first)));
      value = value == null ? here : Logic.select(chosen, here, value);
      last = first - 1;
    }
    return Objects.requireNonNull(value);
  }

  private static List<Long> candidates(
      Content content, long phase, long stride, int size, Interval extent) {
    List<Interval> filled = new ArrayList<>();
    if (content instanceof Content.Cells cells) {
      cells.values.forEach((at, value) -> filled.add(extentOf(at, value.bits() / Byte.SIZE)));
    } else if (content instanceof Content.Literal literal) {
      filled.add(extentOf(0, (literal.text.length() + 1L) * literal.width));
    }
    List<Long> candidates = new ArrayList<>();
    for (Interval cell : filled) {
      long from = Math.max(cell.low() - size + 1, extent.low());
      from = candidates.isEmpty() ? from : Math.max(from, candidates.getLast() + 1);
      for (long at = from + Math.floorMod(phase - from, stride);
          at <= cell.high()
              && at + size - 1 <= extent.high()
              && candidates.size() <= MAX_CANDIDATES;
          at += stride) {
        candidates.add(at);
      }
    }
    return candidates;
  }

  /** Makes sure that no value spans the offset. */
  private static void split(Content.Cells cells, long offset) {
    Map.Entry<Long, Term> before = cells.values.lowerEntry(offset);
    if (before != null && offset - before.getKey() < before.getValue().bits() / Byte.SIZE) {
      Term value = before.getValue();
      int low = (int) (offset - before.getKey()) * Byte.SIZE;
      cells.values.put(before.getKey(), Bits.extract(value, 0, low));
      cells.values.put(offset, Bits.extract(value, low, value.bits() - low));
    }
  }
}
