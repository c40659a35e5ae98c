package dev.vigil.ir;

import dev.vigil.source.SourceText;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * One file's functions and all the code that they can reach. What is asked for may be lowered only
 * then.
 */
public interface Program {
  /**
   * The functions that the file itself defines, in source order: the ones that findings are about.
   */
  List<Function> functions();

  /** Any function whose body is known, in this file or another. */
  Optional<Function> function(String symbol);

  Optional<GlobalDefinition> global(String symbol);

  /**
   * A member of a struct, union or class.
   *
   * @param steps more than one if it lies in an anonymous member
   */
  record Member(String name, List<Place.Step> steps, Type type) implements Serializable {}

  /**
   * Those of an {@link Type.Aggregate} in order, or the instance fields of one of the workspace's
   * classes, its own before those that it inherits. Empty for any other type.
   */
  List<Member> members(Type owner);

  default Optional<Member> member(Type owner, String name) {
    return members(owner).stream().filter(member -> member.name().equals(name)).findFirst();
  }

  /**
   * The global that a name stands for in this file, defined or not. A static field's name may start
   * with its class, and must if that is in another file.
   */
  Optional<Place> globalNamed(String name);

  /** What an enumerator, a macro without parameters or a constant field stands for, as text. */
  Optional<String> constant(String name);

  /** The type that a typedef or a tag such as {@code struct node} names. */
  default Optional<Type> typeNamed(String name) {
    return Optional.empty();
  }

  /** Where a function is declared or defined in source; its definition, if any, comes first. */
  List<Declaration> declarations(String symbol);

  /** False if it is plain, without finding them, that no comment stands at those declarations. */
  default boolean mayBeAnnotated(String symbol) {
    return true;
  }

  /** The attributes or annotations on those declarations. */
  List<Declaration.Mark> marks(String symbol);

  /** The text of one of the program's files, if it may hold comments that start with an at sign. */
  Optional<SourceText> annotatedText(String file);

  /**
   * The symbols of the workspace's methods that a virtual call may run. Empty if it may run code
   * not seen here.
   */
  List<String> targets(Signature method);

  /**
   * The symbol of the function that a virtual call runs on an object of exactly this class. Empty
   * if the class is not the workspace's.
   */
  default Optional<String> dispatch(Type.Instance receiver, Signature method) {
    return Optional.empty();
  }

  /**
   * Whether this is a language in which a lock and the code that releases it are kept in one file,
   * as a class keeps its fields. A function that returns holding a lock then needs a counterpart
   * here to be taken for a wrapper.
   */
  boolean isEncapsulated();

  /**
   * The same object for programs in which each symbol means the same function, at the same place.
   * What is found out about a function for one of them holds for all.
   */
  default Optional<Object> snapshot() {
    return Optional.empty();
  }

  /**
   * The program of its own file, for a function of another C file that reaches too much there to be
   * worth following any further. What is found of it there is the same for every caller.
   */
  default Optional<Program> homeOf(String symbol) {
    return Optional.empty();
  }

  /** What any call may throw without declaring it. */
  default Optional<Type.Instance> implicitException() {
    return Optional.empty();
  }
}
