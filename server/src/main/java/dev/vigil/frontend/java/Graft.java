package dev.vigil.frontend.java;

import java.util.List;
import org.eclipse.jdt.internal.compiler.ast.AbstractMethodDeclaration;
import org.eclipse.jdt.internal.compiler.ast.Argument;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.ast.ConstructorDeclaration;
import org.eclipse.jdt.internal.compiler.ast.FieldDeclaration;
import org.eclipse.jdt.internal.compiler.ast.Initializer;
import org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.eclipse.jdt.internal.compiler.ast.TypeParameter;
import org.eclipse.jdt.internal.compiler.lookup.MethodScope;
import org.eclipse.jdt.internal.compiler.lookup.RecordComponentBinding;
import org.eclipse.jdt.internal.compiler.lookup.SyntheticArgumentBinding;
import org.eclipse.jdt.internal.compiler.parser.Parser;

/**
 * Joins a fresh syntax tree to the bindings made from an earlier one with the same declarations, so
 * that any one of its members can be resolved alone. A first run goes the same way as an edit.
 */
final class Graft {
  private Graft() {}

  /** Binds the types of {@code fresh}, and adds them and their member types to {@code bound}. */
  static void bind(
      List<TypeDeclaration> fresh, List<TypeDeclaration> declared, List<TypeDeclaration> bound) {
    for (int i = 0; i < declared.size(); i++) {
      TypeDeclaration type = fresh.get(i);
      TypeDeclaration original = declared.get(i);
      if (original.binding == null || original.scope == null) {
        continue;
      }
      type.binding = original.binding;
      type.scope = original.scope;
      List<AbstractMethodDeclaration> methods = methods(type);
      List<AbstractMethodDeclaration> boundMethods = methods(original);
      for (int m = 0; m < methods.size(); m++) {
        methods.get(m).binding = boundMethods.get(m).binding;
      }
      for (int f = 0; f < Jdt.list(type.fields).size(); f++) {
        type.fields[f].binding = original.fields[f].binding;
      }
      bound.add(type);
      bind(Jdt.list(type.memberTypes), Jdt.list(original.memberTypes), bound);
    }
  }

  /** JDT adds a class initialiser or not by what the bodies hold. */
  private static List<AbstractMethodDeclaration> methods(TypeDeclaration type) {
    return Jdt.list(type.methods).stream().filter(method -> !method.isClinit()).toList();
  }

  /** The parser's scanner must be on the text of {@code unit}. */
  static void parseBody(Member member, Parser parser, CompilationUnitDeclaration unit) {
    if (member instanceof Member.Method method) {
      method.declaration().parseStatements(parser, unit);
    } else if (member instanceof Member.Initializers initializers) {
      for (FieldDeclaration part : initializers.parts()) {
        if (part instanceof Initializer block) {
          block.parseStatements(parser, member.type(), unit);
        }
      }
    }
  }

  static void resolve(Member member) {
    TypeDeclaration type = member.type();
    if (member instanceof Member.Method method) {
      resolve(method.declaration(), type);
    } else if (member instanceof Member.Initializers initializers) {
      MethodScope scope = new MethodScope(type.scope, type, initializers.isStatic());
      for (FieldDeclaration part : initializers.parts()) {
        part.annotations = null;
        if (part instanceof Initializer block) {
          block.lastVisibleFieldID = -1;
        }
        part.resolve(scope);
      }
    }
  }

  private static void resolve(AbstractMethodDeclaration method, TypeDeclaration type) {
    method.scope = new MethodScope(type.scope, method, method.binding.isStatic());
    method.annotations = null;
    List<TypeParameter> typeParameters = Jdt.list(method.typeParameters());
    for (int i = 0; i < Math.min(typeParameters.size(), method.binding.typeVariables.length); i++) {
      typeParameters.get(i).binding = method.binding.typeVariables[i];
    }
    List<Argument> arguments = Jdt.list(method.arguments);
    for (int i = 0; i < arguments.size(); i++) {
      arguments.get(i).annotations = null;
      arguments.get(i).type.resolvedType = method.binding.parameters[i];
    }
    if (method instanceof ConstructorDeclaration && method.isCompactConstructor()) {
      for (RecordComponentBinding component : type.binding.components()) {
        method.scope.addLocalVariable(new SyntheticArgumentBinding(component));
      }
    }
    method.resolve(type.scope);
  }
}
