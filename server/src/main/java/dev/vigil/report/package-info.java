/** Results as plain records, and the writers that print them. */
@NullMarked
package dev.vigil.report;

import org.jspecify.annotations.NullMarked;
