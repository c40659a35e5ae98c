package dev.vigil.analysis.shape.heap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Applies rules forwards, to show a field that an edge hides. For one thread.
 *
 * <p>A rule may leave the field hidden in another edge, as "a segment is two segments" does. Such
 * rules are unfolded further and folded again until they give nothing new, so no case is lost.
 */
public final class Unfolder {
  private static final int MAX_CASES = 400;

  /** A field of the node at one tentacle. */
  private record Need(Nonterminal label, int tentacle, int field) {}

  private record Case(Index index, Heap body) {}

  /** The ways to show a field. */
  private static final class Cases {
    final List<Case> list = new ArrayList<>();
    final Set<Form> forms = new HashSet<>();
    boolean complete = true;
  }

  private final Codec codec;
  private final Folder folder;
  private final Map<Need, Cases> cases = new HashMap<>();

  /** For each nonterminal, whether it may hide each field at each tentacle. */
  private final boolean[][] hides;

  private final int width;
  private boolean complete = true;

  public Unfolder(Grammar grammar) {
    codec = new Codec(grammar, Codec.ALL);
    folder = new Folder(grammar, grammar.rules(), false);
    width = grammar.width;
    hides = new boolean[grammar.nonterminals.size()][];
    Arrays.setAll(hides, id -> new boolean[grammar.nonterminals.get(id).rank() * width]);
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Rule rule : grammar.rules()) {
        boolean[] hidden = hides[rule.label.id];
        for (int i = 0; i < hidden.length; i++) {
          int node = rule.body.variable(i / width);
          if (!hidden[i] && Value.isNode(node) && has(rule.body, node, i % width)) {
            hidden[i] = true;
            changed = true;
          }
        }
      }
    }
  }

  /** False once a grammar has had more cases than could be listed. */
  public boolean wasComplete() {
    return complete;
  }

  /** Whether the node has the field, shown or hidden. */
  public boolean has(Heap heap, int node, int field) {
    return heap.field(node, field) != Value.ABSENT || hidingEdge(heap, node, field) != null;
  }

  /** Heaps that together stand for the same as this one, which may be among them. */
  public List<Heap> show(Heap heap, int node, int field) {
    Edge edge = hidingEdge(heap, node, field);
    if (edge == null) {
      return List.of(heap);
    }
    Cases known = casesFor(need(edge, node, field));
    complete &= known.complete;
    List<Heap> results = new ArrayList<>();
    for (Case each : known.list) {
      Heap result = replaced(heap, edge, each.index, each.body);
      if (result != null) {
        results.addAll(show(result, node, field));
      }
    }
    return results;
  }

  public List<Heap> showAll(Heap heap, int node) {
    List<Heap> results = List.of(heap);
    for (int field = 0; field < width; field++) {
      List<Heap> further = new ArrayList<>();
      for (Heap each : results) {
        further.addAll(show(each, node, field));
      }
      results = further;
    }
    return results;
  }

  /** A copy with a right side in place of the edge; null if it does not fit. */
  static @Nullable Heap replaced(Heap heap, Edge edge, Index index, Heap body) {
    Heap result = heap.copy();
    result.edges.remove(edge);
    Index rest = Indices.fit(result, edge.index, index);
    return rest == null || result.graft(body, edge.tentacles, rest) == null ? null : result;
  }

  private @Nullable Edge hidingEdge(Heap heap, int node, int field) {
    if (heap.field(node, field) == Value.ABSENT) {
      for (Edge edge : heap.edges) {
        if (hidingTentacle(edge, node, field) >= 0) {
          return edge;
        }
      }
    }
    return null;
  }

  private int hidingTentacle(Edge edge, int node, int field) {
    for (int i = 0; i < edge.tentacles.length; i++) {
      if (edge.tentacles[i] == node && hides[edge.label.id][i * width + field]) {
        return i;
      }
    }
    return -1;
  }

  private Need need(Edge edge, int node, int field) {
    return new Need(edge.label, hidingTentacle(edge, node, field), field);
  }

  private Cases casesFor(Need need) {
    if (!cases.containsKey(need)) {
      Set<Need> group = new LinkedHashSet<>();
      addDirectCases(need, group);
      for (boolean grew = true; grew; ) {
        grew = false;
        for (Need member : group) {
          for (Rule rule : member.label.rules) {
            grew |= addIndirectCases(member, rule);
          }
        }
      }
    }
    return known(need);
  }

  private Cases known(Need need) {
    return cases.computeIfAbsent(need, _ -> new Cases());
  }

  private void addDirectCases(Need need, Set<Need> group) {
    Cases direct = known(need);
    group.add(need);
    for (Rule rule : need.label.rules) {
      int node = rule.body.variable(need.tentacle);
      Edge inner = Value.isNode(node) ? hidingEdge(rule.body, node, need.field) : null;
      if (inner == null) {
        direct.list.add(new Case(rule.index, rule.body));
        direct.forms.add(codec.encode(rule.body));
      } else if (!cases.containsKey(need(inner, node, need.field))) {
        addDirectCases(need(inner, node, need.field), group);
      }
    }
  }

  /** Whether anything changed. */
  private boolean addIndirectCases(Need need, Rule rule) {
    int node = rule.body.variable(need.tentacle);
    Edge inner = Value.isNode(node) ? hidingEdge(rule.body, node, need.field) : null;
    Cases own = known(need);
    if (inner == null || !own.complete) {
      return false;
    }
    Cases theirs = known(need(inner, node, need.field));
    if (!theirs.complete || inner.index.exists() || own.list.size() > MAX_CASES) {
      own.complete = false;
      return true;
    }
    int before = own.list.size();
    for (Case each : List.copyOf(theirs.list)) {
      Heap body = replaced(rule.body, inner, each.index, each.body);
      if (body != null) {
        folder.fold(body, slot -> slot == need.tentacle);
        if (own.forms.add(codec.encode(body))) {
          own.list.add(new Case(rule.index, body));
        }
      }
    }
    return own.list.size() > before;
  }
}
