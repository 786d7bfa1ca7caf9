package dev.porthole.operator.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;

public record ContextRef(
        @JsonPropertyDescription("The name of a BrowserContext in the session's namespace.")
        @Required
        @Pattern(ObjectName.PATTERN)
        @Size(max = ObjectName.MAX_LENGTH)
        String name,

        @JsonPropertyDescription(
                "ReadWrite mounts the context's volume. One session holds it at a time, and others wait."
                        + " Fork starts from its saved login state and writes nothing back; any number run at once.")
        @Required
        Mode mode) {

    public enum Mode {
        @JsonProperty("ReadWrite")
        READ_WRITE,
        @JsonProperty("Fork")
        FORK
    }

    public boolean holds() {
        return mode == Mode.READ_WRITE;
    }
}
