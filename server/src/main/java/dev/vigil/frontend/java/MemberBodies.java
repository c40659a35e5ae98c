package dev.vigil.frontend.java;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Linkage;
import dev.vigil.ir.Place;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jdt.internal.compiler.ast.AbstractMethodDeclaration;
import org.eclipse.jdt.internal.compiler.ast.AbstractVariableDeclaration;
import org.eclipse.jdt.internal.compiler.ast.ConstructorDeclaration;
import org.eclipse.jdt.internal.compiler.ast.FieldDeclaration;
import org.eclipse.jdt.internal.compiler.ast.Initializer;
import org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.LocalVariableBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.RecordComponentBinding;
import org.eclipse.jdt.internal.compiler.lookup.SourceTypeBinding;
import org.jspecify.annotations.Nullable;

/** The function of each kind of {@link Member}. */
final class MemberBodies {
  private MemberBodies() {}

  static void lower(MemberLowering lowering, Member member) {
    Frame frame = open(lowering, member);
    switch (member) {
      case Member.Method method -> method(frame, method.declaration(), member.type());
      case Member.Initializers initializers -> initializers(frame, initializers);
      case Member.Implicit implicit -> implicit(frame, implicit.binding(), member.type());
    }
    MethodBinding binding = binding(member);
    Linkage linkage = binding != null && binding.isPrivate() ? Linkage.INTERNAL : Linkage.EXTERNAL;
    lowering.add(member.symbol(), linkage, frame, member.isWritten());
  }

  /** A frame with the member's parameters. */
  static Frame open(MemberLowering lowering, Member member) {
    Symbols symbols = lowering.symbols;
    MethodBinding binding = binding(member);
    int start = member.start();
    int nameEnd =
        switch (member) {
          case Member.Method method when member.isWritten() ->
              start + method.declaration().selector.length - 1;
          case Member.Initializers initializers ->
              initializers.parts().getFirst() instanceof Initializer
                  ? start
                  : initializers.parts().getFirst().sourceEnd;
          default -> member.type().sourceEnd;
        };
    Frame frame =
        new Frame(
            lowering,
            new Emitter(symbols, lowering.file, start, nameEnd),
            binding == null || binding.isConstructor()
                ? Type.VOID
                : symbols.type(binding.returnType),
            member.type().binding,
            null);
    if (binding == null ? !((Member.Initializers) member).isStatic() : !binding.isStatic()) {
      frame.variables.receiver();
    }
    for (int i = 0; binding != null && i < binding.parameters.length; i++) {
      AbstractMethodDeclaration declaration =
          member instanceof Member.Method method ? method.declaration() : null;
      boolean isSpelledOut = declaration != null && declaration.arguments != null;
      char[] name =
          declaration != null && isSpelledOut
              ? declaration.arguments[i].name
              : member.type().recordComponents[i].name;
      LocalVariableBinding local =
          declaration == null || declaration.scope == null
              ? null
              : isSpelledOut
                  ? declaration.arguments[i].binding
                  : declaration.scope.findVariable(name);
      frame.variables.parameter(new String(name), symbols.type(binding.parameters[i]), local);
    }
    return frame;
  }

  private static @Nullable MethodBinding binding(Member member) {
    return switch (member) {
      case Member.Method method -> method.declaration().binding;
      case Member.Implicit implicit -> implicit.binding();
      case Member.Initializers _ -> null;
    };
  }

  private static void method(Frame frame, AbstractMethodDeclaration method, TypeDeclaration type) {
    Emitter code = frame.code;
    Span end = code.span(method.bodyEnd + 1, method.bodyEnd + 1);
    Runnable body =
        () -> {
          if (method instanceof ConstructorDeclaration constructor
              && constructor.constructorCall != null) {
            frame.statements.lower(constructor.constructorCall);
          }
          frame.statements.lowerAll(Jdt.list(method.statements));
          code.anchors.beforeClosingBrace(() -> method.bodyEnd + 1);
          if (method.isCompactConstructor()) {
            storeComponents(frame, type.binding, end);
          }
        };
    Runnable guarded =
        !method.binding.isSynchronized()
            ? body
            : () -> {
              Expr lock =
                  method.binding.isStatic()
                      ? frame.expressions.classLiteral(type.binding, code.nameSpan)
                      : frame.variables.self();
              frame.tries.holdingMonitor(lock, code.nameSpan, end, body);
            };
    frame.tries.functionBody(guarded, end);
  }

  private static void initializers(Frame frame, Member.Initializers initializers) {
    int end = Member.Initializers.end(initializers.parts().getLast());
    frame.tries.functionBody(
        () -> initializers.parts().forEach(part -> initialize(frame, part)),
        frame.code.span(end, end));
  }

  private static void initialize(Frame frame, FieldDeclaration part) {
    if (part instanceof Initializer block) {
      frame.statements.lower(block.block);
      return;
    }
    Place place =
        part.isStatic()
            ? frame.symbols.global(part.binding)
            : frame.references.place(frame.variables.self(), part.binding);
    Span span = frame.code.span(part.sourceStart, Member.Initializers.end(part));
    frame.code.store(place, frame.expressions.initializer(part.initialization, place.type()), span);
  }

  private static void implicit(Frame frame, MethodBinding method, TypeDeclaration type) {
    Emitter code = frame.code;
    Span span = code.nameSpan;
    if (method.isConstructor()) {
      storeComponents(frame, type.binding, span);
      frame.exits.returnAtEnd(span);
    } else if (type.binding.isEnum()) {
      List<Expr> constants = new ArrayList<>();
      for (FieldDeclaration constant : enumConstants(type)) {
        constants.add(code.load(frame.symbols.global(constant.binding), span));
      }
      frame.exits.returnValue(
          code.arrayOf(frame.symbols.type(type.binding), constants, span), span);
    } else {
      FieldBinding field = type.binding.getField(method.selector, true);
      frame.exits.returnValue(
          code.load(frame.references.place(frame.variables.self(), field), span), span);
    }
  }

  static List<FieldDeclaration> enumConstants(TypeDeclaration type) {
    return Jdt.list(type.fields).stream()
        .filter(field -> field.getKind() == AbstractVariableDeclaration.ENUM_CONSTANT)
        .filter(field -> field.binding != null)
        .toList();
  }

  private static void storeComponents(Frame frame, SourceTypeBinding record, Span span) {
    RecordComponentBinding[] components = record.components();
    List<Variable> parameters = frame.variables.parameters();
    for (int i = 0; i < components.length; i++) {
      FieldBinding field = record.getField(components[i].name, true);
      frame.code.store(
          frame.references.place(frame.variables.self(), field), parameters.get(i + 1), span);
    }
  }
}
