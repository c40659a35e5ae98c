package dev.vigil.ir.interpreter;

/** An exception of the running program, on its way to a handler. A host may throw one too. */
public final class Thrown extends RuntimeException {
  private final ManagedObject exception;

  public Thrown(ManagedObject exception) {
    super(exception.type().name(), null, false, false);
    this.exception = exception;
  }

  public ManagedObject exception() {
    return exception;
  }
}
