package dev.vigil.ir;

/**
 * A parameter, local or temporary. It lives in memory if some {@link Place.Local} names it, and is
 * then never read as an expression or assigned; otherwise it is a register.
 *
 * @param index its position in {@link Body#variables()}
 * @param name as in the source; empty for a temporary
 * @param isConstant whether only the stores that name it, which initialise it, may write it
 */
public record Variable(int index, String name, Type type, boolean isConstant) implements Expr {
  public Variable(int index, String name, Type type) {
    this(index, name, type, false);
  }

  public boolean isTemporary() {
    return name.isEmpty();
  }
}
