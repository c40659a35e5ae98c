package dev.vigil.frontend.java;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.jdt.internal.compiler.ASTVisitor;
import org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.eclipse.jdt.internal.compiler.ast.AbstractMethodDeclaration;
import org.eclipse.jdt.internal.compiler.ast.FieldDeclaration;
import org.eclipse.jdt.internal.compiler.ast.Initializer;
import org.eclipse.jdt.internal.compiler.ast.QualifiedAllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.eclipse.jdt.internal.compiler.lookup.ExtraCompilerModifiers;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.SourceTypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.SyntheticMethodBinding;

/** A part of a class that becomes one function, besides those of the closures in it. */
sealed interface Member {
  String symbol();

  TypeDeclaration type();

  /** The offset from which the lines of its spans count. */
  int start();

  /** Pairs of offsets, the end exclusive, of all the text that its code depends on. */
  List<Range> ranges();

  record Range(int start, int end) {
    boolean contains(int offset) {
      return start <= offset && offset < end;
    }
  }

  record Method(String symbol, TypeDeclaration type, AbstractMethodDeclaration declaration)
      implements Member {
    @Override
    public int start() {
      return declaration.sourceStart;
    }

    @Override
    public List<Range> ranges() {
      int end = Math.max(declaration.sourceEnd, declaration.bodyEnd + 1);
      return List.of(new Range(start(), end + 1));
    }
  }

  /** The static, or else the instance, field initialisers and initialiser blocks of a class. */
  record Initializers(
      String symbol, TypeDeclaration type, boolean isStatic, List<FieldDeclaration> parts)
      implements Member {
    @Override
    public int start() {
      return parts.getFirst().sourceStart;
    }

    @Override
    public List<Range> ranges() {
      return parts.stream().map(part -> new Range(part.sourceStart, end(part) + 1)).toList();
    }

    static int end(FieldDeclaration part) {
      int end =
          switch (part.initialization) {
            case null -> part.declarationSourceEnd;
            case QualifiedAllocationExpression created when created.anonymousType != null ->
                Math.max(created.sourceEnd, created.anonymousType.bodyEnd + 1);
            default -> part.initialization.sourceEnd;
          };
      return Math.max(part.sourceEnd, end);
    }
  }

  /** A record's implicit accessor or constructor, or an enum's {@code values}. */
  record Implicit(String symbol, TypeDeclaration type, MethodBinding binding) implements Member {
    @Override
    public int start() {
      return type.sourceStart;
    }

    @Override
    public List<Range> ranges() {
      return List.of(new Range(type.sourceStart, type.sourceEnd + 1));
    }
  }

  /** Whether the user wrote it, so that findings can be about it. */
  default boolean isWritten() {
    return switch (this) {
      case Method method -> !method.declaration().isDefaultConstructor();
      case Initializers _ -> true;
      case Implicit _ -> false;
    };
  }

  default void traverse(ASTVisitor visitor) {
    if (this instanceof Method method) {
      method.declaration().traverse(visitor, type().scope);
    } else if (this instanceof Initializers initializers) {
      initializers.parts().forEach(part -> part.traverse(visitor, type().initializerScope));
    }
  }

  /** The members of a bound class, without those of the classes in it. */
  static List<Member> of(TypeDeclaration type, Symbols symbols) {
    List<Member> members = new ArrayList<>();
    for (AbstractMethodDeclaration method : Jdt.list(type.methods)) {
      if (method.binding != null && hasBody(method)) {
        members.add(new Method(symbols.symbol(method.binding), type, method));
      }
    }
    for (boolean isStatic : new boolean[] {true, false}) {
      List<FieldDeclaration> parts = initializers(type, isStatic);
      if (!parts.isEmpty()) {
        String symbol = symbols.initializer(type.binding, isStatic).symbol();
        members.add(new Initializers(symbol, type, isStatic, parts));
      }
    }
    for (MethodBinding method : type.binding.methods()) {
      if (method instanceof SyntheticMethodBinding && hasCode(method)) {
        members.add(new Implicit(symbols.symbol(method), type, method));
      }
    }
    return members;
  }

  /** Constants are left out: every use of one is replaced by its value. */
  static List<FieldDeclaration> initializers(TypeDeclaration type, boolean isStatic) {
    return Jdt.list(type.fields).stream()
        .filter(
            field ->
                field instanceof Initializer
                    || (field.initialization != null
                        && field.binding != null
                        && !Jdt.isConstant(field.binding.constant())))
        .filter(field -> field.isStatic() == isStatic)
        .toList();
  }

  private static boolean hasBody(AbstractMethodDeclaration method) {
    return (method.modifiers & ExtraCompilerModifiers.AccSemicolonBody) == 0
        && !method.isAbstract()
        && !method.isNative()
        && !method.isAnnotationMethod()
        && ((method.bits & ASTNode.IsDefaultConstructor) != 0
            || method.bodyStart > method.sourceStart);
  }

  /** Whether a method that is not abstract gets a function. */
  static boolean hasCode(MethodBinding method) {
    if (method.original() instanceof SyntheticMethodBinding implicit) {
      return implicit.purpose == SyntheticMethodBinding.EnumValues
          || implicit.purpose == SyntheticMethodBinding.RecordCanonicalConstructor
          || implicit.purpose == SyntheticMethodBinding.RecordComponentReadAccess;
    }
    return method.original().declaringClass instanceof SourceTypeBinding && !method.isNative();
  }
}
