package dev.porthole.agent.page.dom;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Map;

/** An element, or what a document needs to find one as part of a call. That saves the round trip of finding it first. */
public sealed interface Findable permits Element, Findable.Sought {
    World world();

    ElementScript inPage();

    /** Each call finds it anew, so make only one, and go on with the element in its answer. */
    record Sought(World world, @JsonValue Map<String, Object> query) implements Findable {
        static Sought byRef(World world, int ref) {
            return new Sought(world, Map.of("$ref", ref));
        }

        /** A call fails as not found unless a match can be seen. */
        static Sought bySelector(World world, String css) {
            return new Sought(world, Map.of("$shown", css));
        }

        @Override
        public ElementScript inPage() {
            return world.script(ElementScript.class, Bundle.CORE, this, null);
        }
    }
}
