package dev.vigil.analysis.monitor;

import dev.vigil.spec.Specs;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A state machine over effects, as {@link MonitorReader} compiles it. States are numbered, and a
 * set of states is a bit mask. Two monitors are equal only if they are the same object.
 */
public final class Monitor {
  /** What one instance stands for. */
  enum Scope {
    ADDRESS,
    OBJECT,
    THREAD
  }

  /** When a region may be unfinished as a function returns. */
  enum Handover {
    /** If the caller or anything else can still reach it. */
    OWNERSHIP,
    /** If the function is plainly meant to leave it so. */
    PURPOSE,
    /** Also if the last return leaves it so on success, whatever the others do. */
    SUCCESS,
    NEVER
  }

  /**
   * @param unless an effect that exempts every region of the same member or global, or empty
   * @param unlessInitialized members and values, any of which exempts a global that starts with it
   */
  record Fault(String rule, String message, String unless, Map<String, Long> unlessInitialized) {}

  /** The states from which an effect leads to a fault. */
  record Trigger(long states, Fault fault) {}

  record Reaction(String step, Mapping mapping, List<Trigger> triggers) {}

  record Unfinished(Fault fault, Handover handover, Pattern wrapperNames) {}

  record States(int count, int start, int threadStart, long accepting, long idle) {}

  record Filter(boolean dropsUndecided, boolean skipsStatic, Pattern skippedFunctions) {}

  final String name;
  final Scope scope;
  final States states;
  final Map<String, Reaction> reactions;
  final @Nullable Unfinished unfinished;
  final boolean permutes;
  final Filter filter;

  /** The monitor's own specs, which add effects to whatever else is known of a function. */
  final Specs specs;

  final Mapping identity;
  final Mapping uncertain;

  /** May begin something, but surely finishes nothing that a caller began. */
  private final Mapping perhapsBegun;

  Monitor(
      String name,
      Scope scope,
      States states,
      Map<String, Reaction> reactions,
      @Nullable Unfinished unfinished,
      boolean permutes,
      Filter filter,
      Specs specs) {
    this.name = name;
    this.scope = scope;
    this.states = states;
    this.reactions = reactions;
    this.unfinished = unfinished;
    this.permutes = permutes;
    this.filter = filter;
    this.specs = specs;
    this.identity = Mapping.of(states.count(), state -> state);
    this.uncertain = Mapping.of(states.count(), _ -> Mapping.UNCERTAIN);
    this.perhapsBegun =
        Mapping.of(states.count(), state -> isUnfinished(state) ? state : Mapping.UNCERTAIN);
  }

  public String name() {
    return name;
  }

  public boolean listensTo(String effect) {
    return reactions.containsKey(effect);
  }

  public Set<String> rules() {
    Set<String> rules = new TreeSet<>();
    reactions
        .values()
        .forEach(
            reaction -> reaction.triggers().forEach(trigger -> rules.add(trigger.fault().rule())));
    if (unfinished != null) {
      rules.add(unfinished.fault().rule());
    }
    return rules;
  }

  boolean owns() {
    return unfinished != null && unfinished.handover() == Handover.OWNERSHIP;
  }

  boolean isUnfinished(int state) {
    return state >= 0 && !includes(states.accepting(), state);
  }

  /** Whether code that does this to a region leaves it, for all that matters, as it found it. */
  boolean isIdle(Mapping mapping) {
    int state = mapping.at(states.start());
    return includes(states.idle(), state) || (state == states.start() && mapping.movesNothing());
  }

  /** Whether code that does this to a region can finish what its caller began. */
  boolean finishes(Mapping mapping) {
    for (int state = 0; state < states.count(); state++) {
      if (isUnfinished(state) && includes(states.accepting(), mapping.at(state))) {
        return true;
      }
    }
    return false;
  }

  /** What is left of a mapping that may or may not apply. */
  Mapping doubted(Mapping mapping) {
    return mapping.equals(perhapsBegun) || (!owns() && isUnfinished(mapping.at(states.start())))
        ? perhapsBegun
        : uncertain;
  }

  static boolean includes(long states, int state) {
    return state >= 0 && (states >> state & 1) != 0;
  }
}
