package dev.vigil.analysis.shape.input;

import dev.vigil.source.Resources;
import java.util.List;
import java.util.Optional;

/** The grammars that come with Vigil. They are inductive predicates, as users write them. */
public enum Predefined {
  SLL("SLList", "RefSLList", "ListNode", "singly linked list", "next"),
  DLL("DLList", "RefDLList", "DLListNode", "doubly linked list", "next", "prev"),
  BT("BT", "RefBT", "BTNode", "binary tree", "left", "right"),
  PBT("PBT", "RefPBT", "PBTNode", "binary tree with parent pointers", "left", "right", "parent");

  /** As a settings file names it. */
  public final String grammar;

  /** The one that derives a whole structure. */
  public final String nonterminal;

  public final String type;
  public final String noun;
  private final String fields;

  Predefined(String grammar, String nonterminal, String type, String noun, String... fields) {
    this.grammar = grammar;
    this.nonterminal = nonterminal;
    this.type = type;
    this.noun = noun;
    this.fields = String.join(" ", fields);
  }

  public static Optional<Predefined> ofGrammar(String name) {
    String usual = name.equals("BT_conf") ? BT.grammar : name;
    return List.of(values()).stream().filter(each -> each.grammar.equals(usual)).findFirst();
  }

  /** The name that a formula gives the shape: the same for both kinds of tree. */
  public String shape() {
    return (this == PBT ? BT : this).name();
  }

  public List<String> fields() {
    return List.of(fields.split(" "));
  }

  /**
   * The rules, under their own type and field names.
   *
   * @param suffix goes after each nonterminal, so that one grammar can serve several types
   */
  public List<Definition> definitions(String suffix) {
    String resource = "/shapes/" + grammar + ".sid";
    String text = Resources.text(resource);
    String suffixed = suffix.isEmpty() ? text : text.replace("(", suffix + "(");
    return new SymbolicHeaps(resource, suffixed).predicates(grammar + suffix);
  }
}
