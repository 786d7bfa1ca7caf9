package dev.porthole.agent.human.view;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a viewer is told once, apart from the state. {@code stream-messages.ts} in the SDK has the other end. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "event")
sealed interface ViewerEvent {
    /** The first one. An agent that sends none takes nothing but input. */
    @JsonTypeName("hello")
    record Hello(Instant now) implements ViewerEvent {}

    /** The end of the request with that id. */
    @JsonTypeName("reply")
    record Reply(int id, @Nullable String error, @Nullable String data) implements ViewerEvent {}

    @JsonTypeName("copied")
    record Copied(int number, String text) implements ViewerEvent {}

    @JsonTypeName("chooser")
    record Chooser(boolean multiple, String accept) implements ViewerEvent {}

    @JsonTypeName("download")
    record Download(int number, String name, long size) implements ViewerEvent {}

    /** @param field null when its list has closed */
    @JsonTypeName("picker")
    record Picker(PageRequest.@Nullable Field field) implements ViewerEvent {}

    /** Something that the person tried has failed. The words are for them. */
    @JsonTypeName("trouble")
    record Trouble(String message) implements ViewerEvent {}
}
