/** What a build gate needs: SARIF, baselines, and the changes since a revision. */
@NullMarked
package dev.vigil.triage.ci;

import org.jspecify.annotations.NullMarked;
