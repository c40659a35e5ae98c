package dev.vigil.frontend.java;

import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Linkage;
import dev.vigil.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.jdt.internal.compiler.ast.LambdaExpression;
import org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.eclipse.jdt.internal.compiler.lookup.Binding;
import org.eclipse.jdt.internal.compiler.lookup.LocalVariableBinding;

/** Lowers one resolved member with the lambdas and classes in it, and collects the results. */
final class MemberLowering {
  /** Each {@code finally} is copied to every exit, which nesting can make exponential. */
  private static final int MAX_CLEANUPS = 20_000;

  final Symbols symbols;
  final SourceFile file;
  private final Member member;
  private final String name;

  private final Map<Integer, String> localNames = new HashMap<>();
  private final Map<String, JavaClass> classes = new LinkedHashMap<>();
  private final List<Function> written = new ArrayList<>();
  private final List<Function> implicit = new ArrayList<>();

  /** By class name: locals, and classes that stand for their {@code this}. */
  private final Map<String, Set<Binding>> captures = new HashMap<>();

  private final Set<String> allocated = new HashSet<>();
  private boolean missedCapture;
  private Set<LocalVariableBinding> assignedInExpressions = Set.of();
  private List<Integer> syntaxErrors = List.of();
  private Set<LambdaExpression> orphans = Set.of();
  private int cleanups;

  MemberLowering(Symbols symbols, SourceFile file, Member member) {
    this.symbols = symbols;
    this.file = file;
    this.member = member;
    String own =
        switch (member) {
          case Member.Method method -> new String(method.declaration().binding.selector);
          case Member.Initializers initializers -> initializers.isStatic() ? "<clinit>" : "<init>";
          case Member.Implicit method -> new String(method.binding().selector);
        };
    name = Symbols.shortName(member.type().binding) + "." + own;
  }

  void lower(List<Integer> syntaxErrorOffsets) {
    syntaxErrors = syntaxErrorOffsets;
    orphans = OrphanLambdas.adopt(member, symbols);
    assignedInExpressions = Scans.assignedInExpressions(member);
    symbols.nameLocalClassesWith(this::localName);
    // A local class can be allocated inside itself, before all that it captures has been seen.
    do {
      clear();
      MemberBodies.lower(this, member);
    } while (missedCapture);
  }

  /** Replaces whatever was lowered by one opaque instruction. */
  void giveUp(String reason) {
    clear();
    Frame frame = MemberBodies.open(this, member);
    frame.code.emit(new Instruction.Opaque(null, reason, frame.code.nameSpan));
    frame.exits.returnAtEnd(frame.code.nameSpan);
    add(member.symbol(), Linkage.EXTERNAL, frame, member.isWritten());
  }

  LoweredMember result(String source, List<CompileError> errors) {
    return new LoweredMember(
        source,
        file.text.lineAt(member.start()),
        List.copyOf(written),
        List.copyOf(implicit),
        List.copyOf(classes.values()),
        List.copyOf(errors));
  }

  private void clear() {
    missedCapture = false;
    allocated.clear();
    classes.clear();
    written.clear();
    implicit.clear();
  }

  /** The name of the class or lambda at an offset. */
  String localName(int offset) {
    int number = localNames.size() + 1;
    return localNames.computeIfAbsent(offset, _ -> member.symbol() + "$" + number);
  }

  /** Records a class, unless a copy of the code around it has done so. */
  boolean declare(JavaClass local) {
    return classes.putIfAbsent(local.type().name(), local) == null;
  }

  void lowerClass(TypeDeclaration type) {
    if (Jdt.isValid(type.binding)
        && type.scope != null
        && declare(new JavaClass(symbols, type.binding))) {
      Member.of(type, symbols).forEach(inner -> MemberBodies.lower(this, inner));
      Jdt.list(type.memberTypes).forEach(this::lowerClass);
    }
  }

  void add(String symbol, Linkage linkage, Frame frame, boolean isWritten) {
    Function function =
        new Function(symbol, name, linkage, frame.code.origin, frame.code.nameSpan, frame.build());
    (isWritten ? written : implicit).add(function);
  }

  void capture(Type.Instance closure, Binding captured) {
    boolean isNew =
        captures.computeIfAbsent(closure.name(), _ -> new LinkedHashSet<>()).add(captured);
    missedCapture |= isNew && allocated.contains(closure.name());
  }

  /** What an allocation of the class must store in it. */
  List<Binding> capturesToStore(Type.Instance closure) {
    allocated.add(closure.name());
    return List.copyOf(captures.getOrDefault(closure.name(), Set.of()));
  }

  boolean isAssignedInExpressions(LocalVariableBinding local) {
    return assignedInExpressions.contains(local);
  }

  boolean isOrphan(LambdaExpression lambda) {
    return orphans.contains(lambda);
  }

  List<Integer> syntaxErrors() {
    return syntaxErrors;
  }

  void countCleanup() {
    if (++cleanups > MAX_CLEANUPS) {
      throw new IllegalStateException("its finally blocks nest too deeply");
    }
  }
}
