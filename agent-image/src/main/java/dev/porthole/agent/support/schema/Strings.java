package dev.porthole.agent.support.schema;

import java.util.List;

/** A field that takes one string, or a list of them. */
public record Strings(List<String> all) {}
