package dev.vigil.frontend.c;

import dev.vigil.ir.Body;
import dev.vigil.ir.Declaration;
import dev.vigil.ir.Function;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.source.SourceText;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A C file's functions, and what it includes, which is lowered when asked for. It carries over to a
 * new parse as long as only the bodies of the file's own functions have changed.
 */
final class CProgram implements Program {
  private final Map<String, Optional<LoweredFunction>> included = new HashMap<>();
  private final Map<String, Optional<GlobalDefinition>> globals = new HashMap<>();
  private final Map<String, GlobalDefinition> staticLocals = new HashMap<>();
  private final Map<String, Body> includedInitializers = new HashMap<>();

  /** These can hold line numbers, so they do not carry over. */
  private final Map<String, Body> ownInitializers = new HashMap<>();

  private final Map<String, LoweredFunction> ownBySymbol = new HashMap<>();

  /** What an earlier program made, whose bodies are kept where the new ones are equal. */
  private final Map<String, LoweredFunction> earlier = new HashMap<>();

  private final Interfaces interfaces = new Interfaces();
  private final Layouts layouts = new Layouts();
  private List<LoweredFunction> own = List.of();
  private List<Function> functions = List.of();
  private @Nullable Definitions definitions;

  CProgram(@Nullable CProgram predecessor) {
    if (predecessor != null) {
      earlier.putAll(predecessor.ownBySymbol);
      predecessor.included.forEach((symbol, f) -> f.ifPresent(it -> earlier.put(symbol, it)));
    }
  }

  /** Moves on to a parse, with the file's own functions as they now are. */
  void update(Definitions parsed, List<LoweredFunction> lowered, byte[] text) {
    interfaces.update(parsed, text);
    definitions = parsed;
    earlier.putAll(ownBySymbol);
    own = lowered.stream().map(f -> f.sharingBodyWith(earlier.get(f.symbol()))).toList();
    functions = own.stream().map(LoweredFunction::function).toList();
    for (LoweredFunction function : own) {
      ownBySymbol.put(function.symbol(), function);
      addStatics(function);
    }
    ownInitializers.clear();
    if (parsed.tree().editable()) {
      layouts.keepThoseOfMainFile(parsed.tree());
    }
  }

  List<LoweredFunction> own() {
    return own;
  }

  @Override
  public List<Function> functions() {
    return functions;
  }

  @Override
  public Optional<Function> function(String symbol) {
    LoweredFunction function = ownBySymbol.get(symbol);
    return function != null
        ? Optional.of(function.function())
        : included.computeIfAbsent(symbol, this::lowerIncluded).map(LoweredFunction::function);
  }

  @Override
  public Optional<GlobalDefinition> global(String symbol) {
    GlobalDefinition local = staticLocals.get(symbol);
    return local != null ? Optional.of(local) : globals.computeIfAbsent(symbol, this::define);
  }

  @Override
  public List<Member> members(Type owner) {
    return definitions != null && owner instanceof Type.Aggregate aggregate
        ? layouts.of(definitions.tree(), aggregate)
        : List.of();
  }

  @Override
  public Optional<Place> globalNamed(String name) {
    Definitions parsed = definitions;
    Decl variable = parsed == null ? null : parsed.variable(name);
    if (parsed == null || variable == null) {
      return Optional.empty();
    }
    Tree tree = parsed.tree();
    return Optional.of(
        new Place(
            tree.declarations().global(variable),
            List.of(),
            tree.types().of(variable.type()).ir()));
  }

  @Override
  public Optional<String> constant(String name) {
    return interfaces.constant(name);
  }

  @Override
  public Optional<Type> typeNamed(String name) {
    return interfaces.typeNamed(name);
  }

  @Override
  public List<Declaration> declarations(String symbol) {
    return interfaces.declarations(symbol);
  }

  @Override
  public List<Declaration.Mark> marks(String symbol) {
    return interfaces.marks(symbol);
  }

  @Override
  public Optional<SourceText> annotatedText(String file) {
    return interfaces.annotatedText(Path.of(file));
  }

  @Override
  public List<String> targets(Signature method) {
    return List.of();
  }

  @Override
  public boolean isEncapsulated() {
    return false;
  }

  private Optional<LoweredFunction> lowerIncluded(String symbol) {
    Definitions parsed = definitions;
    Decl definition = parsed == null ? null : parsed.find(symbol, Decl.Kind.FUNCTION);
    if (parsed == null || definition == null) {
      return Optional.empty();
    }
    Optional<LoweredFunction> function =
        Optional.ofNullable(LoweredFunction.of(parsed.tree(), definition))
            .map(lowered -> lowered.sharingBodyWith(earlier.get(symbol)));
    function.ifPresent(this::addStatics);
    return function;
  }

  private Optional<GlobalDefinition> define(String symbol) {
    Definitions parsed = definitions;
    Decl variable = parsed == null ? null : parsed.find(symbol, Decl.Kind.VARIABLE);
    if (parsed == null || variable == null) {
      return Optional.empty();
    }
    Place.Global global = parsed.tree().declarations().global(variable);
    Map<String, Body> initializers =
        parsed.tree().positions().isInMainFile(variable.location())
            ? ownInitializers
            : includedInitializers;
    return Optional.of(
        new GlobalDefinition(
            global,
            Initializers.storage(parsed.tree(), variable),
            Initializers.isReadOnly(variable),
            () -> initializers.computeIfAbsent(symbol, _ -> initializer(global))));
  }

  private Body initializer(Place.Global global) {
    Definitions parsed = Objects.requireNonNull(definitions);
    Decl variable = Objects.requireNonNull(parsed.find(global.symbol(), Decl.Kind.VARIABLE));
    FunctionText text = new FunctionText(parsed.tree(), variable);
    FunctionFacts facts = new FunctionFacts(global.symbol());
    return Initializers.ofStatic(parsed.tree(), variable, global, text, facts);
  }

  private void addStatics(LoweredFunction function) {
    function.facts().statics.forEach(local -> staticLocals.put(local.global().symbol(), local));
  }
}
