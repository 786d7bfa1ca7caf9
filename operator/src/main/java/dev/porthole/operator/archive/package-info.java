/** Sessions' timelines, downloads and recordings in an S3 store. */
@NullMarked
package dev.porthole.operator.archive;

import org.jspecify.annotations.NullMarked;
