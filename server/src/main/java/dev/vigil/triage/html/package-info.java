/** The offline HTML report. */
@NullMarked
package dev.vigil.triage.html;

import org.jspecify.annotations.NullMarked;
