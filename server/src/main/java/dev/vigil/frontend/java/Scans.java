package dev.vigil.frontend.java;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Set;
import org.eclipse.jdt.internal.compiler.ASTVisitor;
import org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.eclipse.jdt.internal.compiler.ast.Assignment;
import org.eclipse.jdt.internal.compiler.ast.CompoundAssignment;
import org.eclipse.jdt.internal.compiler.ast.FieldReference;
import org.eclipse.jdt.internal.compiler.ast.ForStatement;
import org.eclipse.jdt.internal.compiler.ast.PostfixExpression;
import org.eclipse.jdt.internal.compiler.ast.PrefixExpression;
import org.eclipse.jdt.internal.compiler.ast.QualifiedNameReference;
import org.eclipse.jdt.internal.compiler.ast.SingleNameReference;
import org.eclipse.jdt.internal.compiler.ast.SwitchExpression;
import org.eclipse.jdt.internal.compiler.lookup.BlockScope;
import org.eclipse.jdt.internal.compiler.lookup.LocalVariableBinding;

/** Facts about a tree that must be known before it is lowered. */
final class Scans {
  private Scans() {}

  /** The locals that may change between the evaluation of one operand and its use. */
  static Set<LocalVariableBinding> assignedInExpressions(Member member) {
    NestedAssignments visitor = new NestedAssignments();
    member.traverse(visitor);
    return visitor.locals;
  }

  /** The names that unresolved code may take from around it. */
  static Set<String> names(ASTNode node) {
    Set<String> names = new LinkedHashSet<>();
    node.traverse(
        new ASTVisitor() {
          @Override
          public boolean visit(SingleNameReference name, BlockScope scope) {
            names.add(new String(name.token));
            return true;
          }

          @Override
          public boolean visit(FieldReference field, BlockScope scope) {
            names.add(new String(field.token));
            return true;
          }

          @Override
          public boolean visit(QualifiedNameReference name, BlockScope scope) {
            names.add(new String(name.tokens[0]));
            return true;
          }
        },
        null);
    return names;
  }

  private static final class NestedAssignments extends ASTVisitor {
    final Set<LocalVariableBinding> locals = Collections.newSetFromMap(new IdentityHashMap<>());
    private int switchDepth;

    private boolean note(Assignment assignment) {
      boolean isStatement = (assignment.bits & ASTNode.InsideExpressionStatement) != 0;
      if ((!isStatement || switchDepth > 0)
          && assignment.lhs instanceof SingleNameReference name
          && name.binding instanceof LocalVariableBinding local) {
        locals.add(local);
      }
      return true;
    }

    @Override
    public boolean visit(ForStatement loop, BlockScope scope) {
      Jdt.list(loop.initializations).forEach(s -> s.bits |= statementBit(s));
      Jdt.list(loop.increments).forEach(s -> s.bits |= statementBit(s));
      return true;
    }

    @Override
    public boolean visit(Assignment assignment, BlockScope scope) {
      return note(assignment);
    }

    @Override
    public boolean visit(CompoundAssignment assignment, BlockScope scope) {
      return note(assignment);
    }

    @Override
    public boolean visit(PrefixExpression assignment, BlockScope scope) {
      return note(assignment);
    }

    @Override
    public boolean visit(PostfixExpression assignment, BlockScope scope) {
      return note(assignment);
    }

    @Override
    public boolean visit(SwitchExpression expression, BlockScope scope) {
      switchDepth++;
      return true;
    }

    @Override
    public void endVisit(SwitchExpression expression, BlockScope scope) {
      switchDepth--;
    }

    private static int statementBit(ASTNode node) {
      return node instanceof Assignment ? ASTNode.InsideExpressionStatement : 0;
    }
  }
}
