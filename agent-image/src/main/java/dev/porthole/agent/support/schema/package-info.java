/** Requests and answers are records. This package reads them from JSON, writes them, and describes them. */
@NullMarked
package dev.porthole.agent.support.schema;

import org.jspecify.annotations.NullMarked;
