package dev.porthole.cluster;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** A test that does not fit into the 35 minutes of hack/dev test. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfEnvironmentVariable(
        named = "LONG_TESTS",
        matches = ".+",
        disabledReason = "a long test: run hack/dev test all")
@interface Lengthy {}
