package dev.vigil.symbolic;

import dev.vigil.smt.Interval;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The bytes of an object, as the history of what was written to it. {@link Contents} reads it. */
abstract sealed class Content {
  /** A read, with the offsets that it is known to keep within. */
  record Read(Term offset, int size, Interval extent) {}

  /** One value over and over: zero, undefined, or what a fill wrote. */
  static final class Repeated extends Content {
    final Term element;

    Repeated(Term element) {
      this.element = element;
    }
  }

  /** A string literal. */
  static final class Literal extends Content {
    final String text;
    final int width;

    Literal(String text, int width) {
      this.text = text;
      this.width = width;
    }
  }

  /** What other code put there. */
  static final class Foreign extends Content {
    final Term base;
    final Epoch epoch;

    /** What it replaced, if the run knew anything of that. */
    final @Nullable Content before;

    /** Whether the other code may as well have left the object alone. */
    final boolean mayBeUnchanged;

    /** The epoch that replaced {@link #before}. */
    final int since;

    Foreign(Term base, Epoch epoch, @Nullable Content before, boolean mayBeUnchanged) {
      this(base, epoch, before, mayBeUnchanged, 0);
    }

    /** What other code makes of some content, which it may as well leave alone. */
    static Foreign over(Content content, Term base, Epoch epoch) {
      return content instanceof Foreign other
          ? new Foreign(base, epoch, other.before, true, other.since)
          : new Foreign(base, epoch, content.frozen(), true, epoch.id());
    }

    private Foreign(
        Term base, Epoch epoch, @Nullable Content before, boolean mayBeUnchanged, int since) {
      this.since = since;
      this.base = base;
      this.epoch = epoch;
      this.before = before;
      this.mayBeUnchanged = mayBeUnchanged;
    }
  }

  /** What earlier turns of a loop may have written. */
  static final class Blurred extends Content {
    final Content before;

    Blurred(Content before) {
      this.before = before;
    }
  }

  /** Other content, with some addresses in it replaced. */
  static final class Rewritten extends Content {
    final Content below;
    final Rewriter rewriter;

    Rewritten(Content below, Rewriter rewriter) {
      this.below = below;
      this.rewriter = rewriter;
    }
  }

  /** Other content within some constant offsets. */
  static final class Patched extends Content {
    final Content below;
    final Interval extent;
    final Content patch;

    Patched(Content below, Interval extent, Content patch) {
      this.below = below;
      this.extent = extent;
      this.patch = patch;
    }
  }

  /** Values at constant offsets. The heap that owns it may change it in place. */
  static final class Cells extends Content {
    final NavigableMap<Long, Term> values = new TreeMap<>();
    final Content below;
    @Nullable Object owner;

    Cells(Content below, Object owner) {
      this.below = below;
      this.owner = owner;
    }
  }

  /** A stretch that holds what {@code source} has {@code shift} bytes further on. */
  static final class Overlay extends Content {
    final Content below;
    final Term offset;
    final Term length;
    final Interval extent;
    Content source;
    final Term shift;

    /** If a spec says that the stretch starts with a string, its length. */
    @Nullable Term stringLength;

    Overlay(Content below, Term offset, Term length, Interval extent, Content source, Term shift) {
      this.below = below;
      this.offset = offset;
      this.length = length;
      this.extent = extent;
      this.source = source;
      this.shift = shift;
    }
  }

  /** Where two paths joined. */
  static final class Joined extends Content {
    final Term base;
    final Term condition;
    final Content ifTrue;
    final Content ifFalse;

    /** That of the memory after the join, if the two paths had different ones. */
    final @Nullable Epoch epoch;

    Joined(Term base, Term condition, Content ifTrue, Content ifFalse, @Nullable Epoch epoch) {
      this.base = base;
      this.condition = condition;
      this.ifTrue = ifTrue;
      this.ifFalse = ifFalse;
      this.epoch = epoch;
    }
  }

  /** No heap may change it from now on. */
  final Content frozen() {
    if (this instanceof Cells cells) {
      cells.owner = null;
    }
    return this;
  }
}
