package dev.porthole.agent.support.schema;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What a field means, written for the person or model who fills it in. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Doc {
    String value();

    /** True where the name says enough to a model, or the MCP server's instructions do. Tool lists leave it out. */
    boolean obvious() default false;
}
