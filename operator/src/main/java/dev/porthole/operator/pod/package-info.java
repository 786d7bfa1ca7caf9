/** Builds and diagnoses a browser pod, for sessions and pools alike. */
@NullMarked
package dev.porthole.operator.pod;

import org.jspecify.annotations.NullMarked;
