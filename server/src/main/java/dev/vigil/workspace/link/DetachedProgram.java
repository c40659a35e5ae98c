package dev.vigil.workspace.link;

import dev.vigil.ir.Declaration;
import dev.vigil.ir.Function;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.source.SourceText;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A C file's program, from its object file. What that did not record, such as the macros that a
 * contract names, it asks of a new parse.
 *
 * @param snapshot empty if it is to be linked with other files
 */
record DetachedProgram(ObjectFile object, Supplier<Program> parse, Optional<Object> snapshot)
    implements Program {
  @Override
  public List<Function> functions() {
    return object.own;
  }

  @Override
  public Optional<Function> function(String symbol) {
    return object.mentioned.contains(symbol)
        ? Optional.ofNullable(object.functions.get(symbol))
        : parse.get().function(symbol);
  }

  @Override
  public Optional<GlobalDefinition> global(String symbol) {
    return object.mentioned.contains(symbol)
        ? Optional.ofNullable(object.globals.get(symbol))
        : parse.get().global(symbol);
  }

  @Override
  public List<Program.Member> members(Type owner) {
    List<Program.Member> known = object.declared.members().get(owner);
    return known != null
        ? known
        : owner instanceof Type.Aggregate ? parse.get().members(owner) : List.of();
  }

  @Override
  public Optional<Place> globalNamed(String name) {
    List<Place> known = object.declared.globals().get(name);
    return known != null ? known.stream().findFirst() : parse.get().globalNamed(name);
  }

  @Override
  public Optional<String> constant(String name) {
    return parse.get().constant(name);
  }

  @Override
  public Optional<Type> typeNamed(String name) {
    return parse.get().typeNamed(name);
  }

  @Override
  public List<Declaration> declarations(String symbol) {
    Declared.Prototype known = object.declared.prototypes().get(symbol);
    return known != null ? known.declarations() : parse.get().declarations(symbol);
  }

  @Override
  public List<Declaration.Mark> marks(String symbol) {
    Declared.Prototype known = object.declared.prototypes().get(symbol);
    return known != null ? known.marks() : parse.get().marks(symbol);
  }

  @Override
  public Optional<SourceText> annotatedText(String file) {
    return object.declared.plainFiles().contains(file)
        ? Optional.empty()
        : parse.get().annotatedText(file);
  }

  @Override
  public List<String> targets(Signature method) {
    return List.of();
  }

  @Override
  public boolean isEncapsulated() {
    return false;
  }
}
