package dev.vigil.analysis.shape.run;

import dev.vigil.ir.Place;

/**
 * A place, in terms of the heap.
 *
 * @param field its number; -1 if no heap has it
 * @param isData whether only concrete heaps have it
 * @param inNode whether the type of the base is one that nodes have
 * @param owner in C, the type that the node must have; else -1
 * @param movesPointer whether it starts with pointer arithmetic
 */
record Access(
    Place place, int field, boolean isData, boolean inNode, int owner, boolean movesPointer) {}
