package dev.porthole.agent.api.operations;

import dev.porthole.agent.api.Operation;
import dev.porthole.agent.logins.LoginImport;
import dev.porthole.agent.logins.Logins;
import dev.porthole.agent.logins.StorageState;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.JsonBody;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Logins, exchanged with Playwright. Only scope {@code full} has them. */
public record StorageStateApi(Logins logins) {
    private static final int MAX_BYTES = 16 << 20;

    @JsonBody(StorageState.class)
    record BrowserStorageStateBody(
            @Range(max = MAX_BYTES) InputStream body,

            @Doc("True keeps the logins that the body does not name.") @Nullable
            Boolean merge) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.get("/storage-state", Operation.Nothing.class, StorageState.class)
                        .named(
                                "getBrowserStorageState",
                                "The cookies, localStorage and IndexedDB, as Playwright's storageState.")
                        .onLane((call, nothing) -> logins.export(call.deadline())),
                Operation.put("/storage-state", BrowserStorageStateBody.class, Operation.Ok.class)
                        .named(
                                "setBrowserStorageState",
                                "Replace the logins with Playwright's storageState, or add a cookie-export extension's list or a cookies.txt. With merge, a storageState adds too. When some entries cannot be used, the others are set, and the error names those.")
                        .onLane((call, request) -> {
                            LoginImport given = LoginImport.readAnyForm(bytesOf(request.body));
                            logins.put(
                                    Boolean.TRUE.equals(request.merge) ? given.asAddition() : given, call.deadline());
                            return Operation.Ok.OK;
                        }));
    }

    private static byte[] bytesOf(InputStream body) {
        try {
            byte[] bytes = body.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw ProblemKind.TOO_LARGE.because("The body may have at most " + (MAX_BYTES >> 20) + " MiB.");
            }
            return bytes;
        } catch (IOException e) {
            throw ProblemKind.INVALID_REQUEST.because("The body did not arrive whole. Send the request again.");
        }
    }
}
