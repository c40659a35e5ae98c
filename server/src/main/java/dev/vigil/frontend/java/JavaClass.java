package dev.vigil.frontend.java;

import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodVerifier;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.SourceTypeBinding;
import org.jspecify.annotations.Nullable;

/** A class, interface or lambda of the workspace, and the code that each method runs on it. */
final class JavaClass {
  /** For a lambda, its interface. */
  final ReferenceBinding binding;

  final Symbols symbols;
  private final Type.Instance type;
  private final @Nullable String lambdaBody;
  private final Map<String, Optional<Implementation>> dispatched = new HashMap<>();
  private final Map<String, Optional<GlobalDefinition>> globals = new HashMap<>();

  record Implementation(String symbol, boolean hasSource) {}

  JavaClass(Symbols symbols, ReferenceBinding binding) {
    this(symbols, binding, Symbols.classOf(symbols.type(binding)), null);
  }

  JavaClass(
      Symbols symbols, ReferenceBinding binding, Type.Instance type, @Nullable String lambdaBody) {
    this.symbols = symbols;
    this.binding = binding;
    this.type = type;
    this.lambdaBody = lambdaBody;
  }

  Type.Instance type() {
    return type;
  }

  boolean isLambda() {
    return lambdaBody != null;
  }

  boolean isConcrete() {
    return !binding.isInterface() && !binding.isAbstract();
  }

  boolean isFunctionalInterface() {
    return !isLambda()
        && binding instanceof SourceTypeBinding source
        && source.isFunctionalInterface(source.scope);
  }

  Optional<GlobalDefinition> global(String name) {
    return globals.computeIfAbsent(name, _ -> StaticFields.define(this, name));
  }

  /** The instance fields, its own first. */
  List<Program.Member> members() {
    return fields()
        .filter(field -> !field.isStatic())
        .map(
            field ->
                new Program.Member(
                    new String(field.name),
                    List.of(symbols.field(field)),
                    symbols.type(field.type)))
        .toList();
  }

  /** A static field of its own, or an inherited one. */
  Optional<FieldBinding> staticField(String name) {
    return fields()
        .filter(field -> field.isStatic() && name.equals(new String(field.name)))
        .findFirst();
  }

  private Stream<FieldBinding> fields() {
    return Symbols.supertypes(binding).stream()
        .filter(ReferenceBinding::isValidBinding)
        .flatMap(supertype -> Jdt.list(supertype.fields()).stream());
  }

  /** What a call of the method with this symbol runs; nothing if that is abstract here. */
  Optional<Implementation> dispatch(String method, String selector) {
    return dispatched.computeIfAbsent(method, _ -> find(method, selector.toCharArray()));
  }

  private Optional<Implementation> find(String method, char[] selector) {
    List<MethodBinding> candidates =
        Symbols.supertypes(binding).stream()
            .filter(ReferenceBinding::isValidBinding)
            .flatMap(supertype -> Jdt.list(supertype.getMethods(selector)).stream())
            .filter(candidate -> !candidate.isStatic() && !candidate.isBridge())
            .toList();
    List<MethodBinding> overriders =
        candidates.stream()
            .filter(candidate -> symbols.symbol(candidate).equals(method))
            .limit(1)
            .flatMap(called -> candidates.stream().filter(other -> overrides(other, called)))
            .toList();
    // A method of a class wins over any of an interface.
    Optional<MethodBinding> chosen =
        overriders.stream()
            .filter(overrider -> !overrider.declaringClass.isInterface())
            .findFirst()
            .or(() -> overriders.stream().findFirst());
    if (chosen.isEmpty() || chosen.get().isAbstract()) {
      return Optional.ofNullable(lambdaBody).map(body -> new Implementation(body, true));
    }
    return chosen.map(found -> new Implementation(symbols.symbol(found), Member.hasCode(found)));
  }

  private boolean overrides(MethodBinding candidate, MethodBinding called) {
    if (candidate.equals(called)) {
      return true;
    }
    if (candidate.isPrivate()
        || (called.isDefault()
            && !called.declaringClass.getPackage().equals(candidate.declaringClass.getPackage()))) {
      return false;
    }
    MethodBinding inherited =
        MethodVerifier.computeSubstituteMethod(called, candidate, symbols.environment);
    return inherited != null
        && MethodVerifier.isSubstituteParameterSubsignature(
            candidate, inherited, symbols.environment);
  }
}
