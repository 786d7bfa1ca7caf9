/** Posts to webhooks when a person is needed. */
@NullMarked
package dev.porthole.operator.notify;

import org.jspecify.annotations.NullMarked;
