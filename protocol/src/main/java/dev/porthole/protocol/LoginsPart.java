package dev.porthole.protocol;

/** One part of the copy that the next assignment names. A section's parts come in order, and part 0 begins it anew. */
@SuppressWarnings("ArrayRecordComponent")
public record LoginsPart(String podUid, LoginsSection section, int index, byte[] bytes) {}
