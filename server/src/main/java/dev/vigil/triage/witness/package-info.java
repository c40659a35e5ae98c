/** Reads and writes other verifiers' violation witnesses. */
@NullMarked
package dev.vigil.triage.witness;

import org.jspecify.annotations.NullMarked;
