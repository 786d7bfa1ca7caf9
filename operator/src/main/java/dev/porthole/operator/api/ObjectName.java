package dev.porthole.operator.api;

/** The schema of a field that names another object, such as a Secret. */
final class ObjectName {
    static final String PATTERN = "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$";
    static final int MAX_LENGTH = 253;

    private ObjectName() {}
}
