/**
 * Runs state machines over the effects of each function. Does no I/O and knows no source language.
 */
@NullMarked
package dev.vigil.analysis.monitor;

import org.jspecify.annotations.NullMarked;
