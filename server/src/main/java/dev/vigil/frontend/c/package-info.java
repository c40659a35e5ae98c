/**
 * Lowers C to the IR through libclang. {@link dev.vigil.frontend.c.CFile} is the way in. {@code
 * TranslationUnit}, {@code Node} and {@code Decl} show clang's tree; {@code Lowering} ties together
 * the parts that turn one function of it into a body.
 */
@NullMarked
package dev.vigil.frontend.c;

import org.jspecify.annotations.NullMarked;
