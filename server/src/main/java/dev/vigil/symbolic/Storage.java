package dev.vigil.symbolic;

import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One object: what is true of it on every path. */
public final class Storage {
  public enum Kind {
    STACK,
    HEAP,
    /** Garbage-collected. */
    MANAGED,
    GLOBAL,
    CODE,
    /** Whatever an input points to. Different inputs are taken to point to different objects. */
    INPUT,
    /** The run has lost track of where the pointer points. */
    WILD
  }

  final Term base;
  final Kind kind;
  final Type type;
  final String name;

  /** In bytes, or in elements for a managed array; null where only a precondition can give it. */
  @Nullable Term size;

  /** What it holds until it is written; null for what the environment put there. */
  @Nullable Supplier<Content> initial;

  boolean readOnly;
  @Nullable Signature function;
  @Nullable Frame owner;

  /** The local that it is, or the one that points to it if it is a variable-length array. */
  @Nullable Variable variable;

  /** Whether it is what pointers to a local point to once its block has ended. */
  boolean hasExpired;

  /** Whether its address was ever stored in memory. */
  boolean isHeld;

  /** Where the run wrote each member, or type of element, if it read the pointer to this object. */
  Map<Object, Interval> written = Map.of();

  /** The objects of the run whose addresses were ever stored in it. */
  final Set<Term> holds = new LinkedHashSet<>();

  Storage(Term base, Kind kind, Type type, String name) {
    this.base = base;
    this.kind = kind;
    this.type = type;
    this.name = name;
  }

  public Kind kind() {
    return kind;
  }

  public Type type() {
    return type;
  }

  public @Nullable Term size() {
    return size;
  }

  public String name() {
    return name;
  }

  /** Whether the run made it, so that other code reaches it only once it is handed over. */
  public boolean isOwn() {
    return kind == Kind.STACK || kind == Kind.HEAP || kind == Kind.MANAGED;
  }
}
