package dev.vigil.frontend.java;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.jdt.internal.compiler.ASTVisitor;
import org.eclipse.jdt.internal.compiler.ast.LambdaExpression;
import org.eclipse.jdt.internal.compiler.lookup.BlockScope;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;

/**
 * Resolves the lambdas that JDT leaves alone because they are passed to missing code. Each gets an
 * interface of its arity, with parameters of unknown type.
 */
final class OrphanLambdas extends ASTVisitor {
  private static final List<String> INTERFACES = List.of("Supplier", "Function", "BiFunction");

  private final Symbols symbols;
  private final Set<LambdaExpression> adopted = new HashSet<>();

  private OrphanLambdas(Symbols symbols) {
    this.symbols = symbols;
  }

  static Set<LambdaExpression> adopt(Member member, Symbols symbols) {
    OrphanLambdas visitor = new OrphanLambdas(symbols);
    member.traverse(visitor);
    return visitor.adopted;
  }

  @Override
  public boolean visit(LambdaExpression lambda, BlockScope scope) {
    int arity = lambda.arguments.length;
    if (lambda.binding == null && lambda.enclosingScope != null && arity < INTERFACES.size()) {
      TypeBinding[] arguments = new TypeBinding[arity + 1];
      Arrays.fill(arguments, symbols.jdk(Symbols.UNRESOLVED));
      arguments[arity] = symbols.jdk("java.lang.Object");
      lambda.setExpectedType(
          symbols.environment.createParameterizedType(
              symbols.jdk("java.util.function." + INTERFACES.get(arity)), arguments, null));
      try {
        lambda.resolveType(lambda.enclosingScope);
      } catch (RuntimeException jdtCannotCopeWithTheGuess) {
        lambda.resolvedType = null;
        return false;
      }
      if (lambda.binding != null) {
        lambda.resolvedType = lambda.expectedType();
        adopted.add(lambda);
      }
    }
    return true;
  }
}
