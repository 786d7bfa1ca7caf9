/**
 * What the operator and the agent say to each other. An operator must work with the previous release's agents, so
 * a field that either side reads keeps its meaning, and readers ignore those that they do not know.
 */
@NullMarked
package dev.porthole.protocol;

import org.jspecify.annotations.NullMarked;
