/**
 * Java source to IR, on the compiler of Eclipse JDT. Declarations are bound once and kept; each
 * body is parsed, resolved and lowered on its own, when it is asked for.
 */
@NullMarked
package dev.vigil.frontend.java;

import org.jspecify.annotations.NullMarked;
