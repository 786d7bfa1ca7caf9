package dev.porthole.agent.api.operations;

import dev.porthole.agent.api.Operation;
import dev.porthole.agent.chromium.Contexts;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import java.util.List;

/** The profiles that the browser can be started on. */
public record ContextsApi(Contexts contexts) {
    record BrowserContextListResponse(List<Contexts.BrowserContextInfo> contexts) {}

    record BrowserContextCreateRequest(
            @Doc("A label for people.") @Range(min = 1, max = 200)
            String name) {}

    record BrowserContextRequest(@Doc("The context's id.") String id) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.get("/contexts", Operation.Nothing.class, BrowserContextListResponse.class)
                        .named("getBrowserContexts", "List the profiles in the state folder.")
                        .onAgent((call, nothing) -> new BrowserContextListResponse(contexts.list())),
                Operation.post("/contexts", BrowserContextCreateRequest.class, Contexts.BrowserContextInfo.class)
                        .named("createBrowserContext", "Make an empty profile. POST /start opens it by its id.")
                        .creating()
                        .onAgent((call, request) -> contexts.create(request.name)),
                Operation.delete("/contexts/{id}", BrowserContextRequest.class, Operation.Ok.class)
                        .named(
                                "deleteBrowserContext",
                                "Remove a profile that no browser is running on, with its logins.")
                        .onAgent((call, request) -> {
                            contexts.delete(request.id);
                            return Operation.Ok.OK;
                        }));
    }
}
