/**
 * Runs the IR on concrete values, and so defines what it means. Memory is little-endian, and the
 * operands that a language leaves unordered run in the order in which they stand.
 */
@NullMarked
package dev.vigil.ir.interpreter;

import org.jspecify.annotations.NullMarked;
