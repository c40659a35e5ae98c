/** Decides what is shown of the results: each bug once, less what was judged or is known. */
@NullMarked
package dev.vigil.triage;

import org.jspecify.annotations.NullMarked;
