/** Marks: stored judgements that apply to every trace like the one that was judged. */
@NullMarked
package dev.vigil.triage.mark;

import org.jspecify.annotations.NullMarked;
