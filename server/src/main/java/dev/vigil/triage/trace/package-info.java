/** The one model of error traces, and how they are converted, compared and filtered. */
@NullMarked
package dev.vigil.triage.trace;

import org.jspecify.annotations.NullMarked;
