package dev.vigil.workspace.link;

import dev.vigil.ir.Declaration;
import dev.vigil.ir.Function;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.source.SourceText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A C file's program, with what other files define where it defines nothing. */
final class LinkedProgram implements Program {
  /** Ends the symbol of a weak function that gives way: it is still checked, but never called. */
  private static final String SET_ASIDE = "#weak";

  private final Program own;
  private final Links links;

  /** In the editor, the links may be those of an earlier text, which did not yet define these. */
  private final Map<String, Function> ownFunctions = new HashMap<>();

  private final List<Function> functions;

  LinkedProgram(Program own, Links links) {
    this.own = own;
    this.links = links;
    this.functions = own.functions().stream().map(this::setAsideIfWeak).toList();
    functions.forEach(function -> ownFunctions.put(function.symbol(), function));
  }

  private Function setAsideIfWeak(Function it) {
    return links.overridden.contains(it.symbol())
        ? new Function(
            it.symbol() + SET_ASIDE, it.name(), it.linkage(), it.origin(), it.nameSpan(), it.body())
        : it;
  }

  @Override
  public List<Function> functions() {
    return functions;
  }

  @Override
  public Optional<Function> function(String symbol) {
    return Optional.ofNullable(ownFunctions.getOrDefault(symbol, links.functions.get(symbol)))
        .or(() -> isNotOwn(symbol) ? Optional.empty() : own.function(symbol));
  }

  @Override
  public Optional<GlobalDefinition> global(String symbol) {
    return Optional.ofNullable(links.globals.get(symbol))
        .or(() -> isNotOwn(symbol) ? Optional.empty() : own.global(symbol));
  }

  @Override
  public List<Program.Member> members(Type owner) {
    return Optional.ofNullable(links.members.get(owner)).orElseGet(() -> own.members(owner));
  }

  @Override
  public Optional<Place> globalNamed(String name) {
    // A contract may name a global that the file's code does not.
    return links.globalNames.containsKey(name) && !hasContracts()
        ? links.globalNames.getOrDefault(name, Optional.empty())
        : own.globalNamed(name);
  }

  @Override
  public Optional<String> constant(String name) {
    return own.constant(name);
  }

  @Override
  public Optional<Type> typeNamed(String name) {
    return own.typeNamed(name);
  }

  @Override
  public List<Declaration> declarations(String symbol) {
    return prototype(symbol)
        .map(Declared.Prototype::declarations)
        .orElseGet(() -> own.declarations(symbol.replace(SET_ASIDE, "")));
  }

  @Override
  public List<Declaration.Mark> marks(String symbol) {
    return prototype(symbol)
        .map(Declared.Prototype::marks)
        .orElseGet(() -> own.marks(symbol.replace(SET_ASIDE, "")));
  }

  @Override
  public Optional<SourceText> annotatedText(String file) {
    boolean isPlain =
        links.objects.stream().anyMatch(object -> object.declared.plainFiles().contains(file));
    return isPlain ? Optional.empty() : own.annotatedText(file);
  }

  private boolean isNotOwn(String symbol) {
    return links.overridden.contains(symbol) || links.foreign.containsKey(symbol);
  }

  private boolean hasContracts() {
    return !functions.isEmpty()
        && own.annotatedText(functions.getFirst().origin().file()).isPresent();
  }

  private Optional<Declared.Prototype> prototype(String symbol) {
    return Optional.ofNullable(links.foreign.get(symbol))
        .map(object -> object.declared.prototypes().get(symbol));
  }

  @Override
  public Optional<Program> homeOf(String symbol) {
    return Optional.ofNullable(ownFunctions.containsKey(symbol) ? null : links.homes.get(symbol))
        .map(ObjectFile::alone);
  }

  @Override
  public List<String> targets(Signature method) {
    return own.targets(method);
  }

  @Override
  public boolean isEncapsulated() {
    return own.isEncapsulated();
  }
}
