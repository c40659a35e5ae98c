package dev.vigil.frontend.java;

import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.FieldDeclaration;
import org.eclipse.jdt.internal.compiler.ast.LocalDeclaration;
import org.eclipse.jdt.internal.compiler.impl.Constant;
import org.eclipse.jdt.internal.compiler.impl.StringConstant;
import org.eclipse.jdt.internal.compiler.lookup.BlockScope;
import org.eclipse.jdt.internal.compiler.lookup.MethodScope;
import org.eclipse.jdt.internal.compiler.lookup.VariableBinding;
import org.jspecify.annotations.Nullable;

/**
 * Declarations whose variable is no constant if its string is too long for a class file. JDT would
 * go on folding, and constants that are each twice the one before soon fill any heap.
 */
final class BoundedConstants {
  private static final int MAX_LENGTH = 65_535;

  private BoundedConstants() {}

  static final class Field extends FieldDeclaration {
    Field(char[] name, int start, int end) {
      super(name, start, end);
    }

    @Override
    public void resolve(MethodScope scope) {
      super.resolve(scope);
      bound(binding, initialization);
    }
  }

  static final class Local extends LocalDeclaration {
    Local(char[] name, int start, int end) {
      super(name, start, end);
    }

    @Override
    public void resolve(BlockScope scope) {
      super.resolve(scope);
      bound(binding, initialization);
    }
  }

  private static void bound(@Nullable VariableBinding variable, @Nullable Expression value) {
    if (variable != null
        && value != null
        && value.constant instanceof StringConstant text
        && text.stringValue().length() > MAX_LENGTH) {
      variable.setConstant(Constant.NotAConstant);
    }
  }
}
