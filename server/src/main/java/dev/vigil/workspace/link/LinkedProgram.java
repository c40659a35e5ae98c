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
import java.util.Set;
import java.util.stream.Collectors;

/** A C file's program, with what other files define where it defines nothing. */
final class LinkedProgram implements Program {
  private final Program own;
  private final Links links;

  /** In the editor, the links may be those of an earlier text, which did not yet define these. */
  private final Set<String> ownSymbols;

  LinkedProgram(Program own, Links links) {
    this.own = own;
    this.links = links;
    this.ownSymbols = own.functions().stream().map(Function::symbol).collect(Collectors.toSet());
  }

  @Override
  public List<Function> functions() {
    return own.functions();
  }

  @Override
  public Optional<Function> function(String symbol) {
    return Optional.ofNullable(ownSymbols.contains(symbol) ? null : links.functions.get(symbol))
        .or(() -> own.function(symbol));
  }

  @Override
  public Optional<GlobalDefinition> global(String symbol) {
    return Optional.ofNullable(links.globals.get(symbol)).or(() -> own.global(symbol));
  }

  @Override
  public List<Program.Member> members(Type owner) {
    List<Program.Member> known = own.members(owner);
    return known.isEmpty()
        ? links.objects.stream()
            .map(object -> object.members.getOrDefault(owner, List.of()))
            .filter(members -> !members.isEmpty())
            .findFirst()
            .orElse(known)
        : known;
  }

  @Override
  public Optional<Place> globalNamed(String name) {
    return own.globalNamed(name);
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
    return own.declarations(symbol);
  }

  @Override
  public List<Declaration.Mark> marks(String symbol) {
    return own.marks(symbol);
  }

  @Override
  public Optional<SourceText> annotatedText(String file) {
    return own.annotatedText(file);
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
