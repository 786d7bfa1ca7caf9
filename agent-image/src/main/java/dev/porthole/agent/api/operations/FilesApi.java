package dev.porthole.agent.api.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.porthole.agent.api.Binary;
import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.page.files.Downloads;
import dev.porthole.agent.page.files.FileStore;
import dev.porthole.agent.page.files.StoredFile;
import dev.porthole.agent.page.files.UnfetchedFiles;
import dev.porthole.agent.page.read.FileText;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.Cancellation;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.LongText;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Staged uploads and finished downloads. */
public record FilesApi(FileStore files, Downloads downloads, UnfetchedFiles unfetched, FileText texts) {
    record BrowserFileRequest(
            @Doc("The file's name, as GET /files lists it.") String name) {}

    record BrowserPutFileRequest(
            @Doc(value = "The name that a page sees when the file is uploaded to it.", obvious = true)
            String name,

            @Doc("The file's bytes.") @Range(max = FileStore.MAX_FILE_BYTES)
            InputStream body) {}

    record BrowserWriteFileRequest(
            @Doc(value = "The name that a page sees when the file is uploaded to it.", obvious = true)
            String name,

            @Doc("Its content, stored as UTF-8.") @Nullable String text,
            @Doc("Its bytes, in place of text.") @Nullable String base64) {
        BrowserWriteFileRequest {
            if ((text == null) == (base64 == null)) {
                throw ProblemKind.INVALID_REQUEST.because("Give exactly one of the fields 'text' and 'base64'.");
            }
        }

        InputStream bytes() {
            try {
                return new ByteArrayInputStream(
                        text != null
                                ? text.getBytes(UTF_8)
                                : Base64.getDecoder()
                                        .decode(requireNonNull(base64).replaceAll("\\s", "")));
            } catch (IllegalArgumentException e) {
                throw ProblemKind.INVALID_REQUEST.because("Field 'base64' is not valid base64.");
            }
        }
    }

    record BrowserFileTextRequest(
            @Doc(value = "The file's name, as GET /files lists it.", obvious = true)
            String name,

            @JsonUnwrapped LongText part) {}

    record BrowserFileTextResponse(
            String text, @JsonUnwrapped LongText.Rest rest) {}

    record BrowserFilesResponse(
            List<StoredFile> files,

            @Doc("Downloads that have not finished, if there are any.") @Nullable
            List<Downloads.UnderWay> downloading) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.put("/files/{name}", BrowserPutFileRequest.class, StoredFile.class)
                        .named(
                                "putBrowserFile",
                                "Stage a file for an upload. It replaces the lane's file of that name.")
                        .alsoFor(Scope.AGENT)
                        .onLane((call, request) -> files.put(call.lane(), request.name, request.body)),
                Operation.post("/files", BrowserWriteFileRequest.class, StoredFile.class)
                        .named(
                                "writeBrowserFile",
                                "Stage a small file for an upload. It replaces the lane's file of that name.")
                        .asTool("browser_write_file")
                        .alsoFor(Scope.AGENT)
                        .onLane((call, request) -> files.put(call.lane(), request.name, request.bytes())),
                Operation.get("/files", Operation.Nothing.class, BrowserFilesResponse.class)
                        .named(
                                "getBrowserFiles",
                                "List finished downloads and staged files. Each can be uploaded by its name.")
                        .asTool("browser_files")
                        .alsoFor(Scope.AGENT)
                        .onLane((call, nothing) -> list(call)),
                Operation.get("/files/{name}", BrowserFileRequest.class, Binary.class)
                        .named("getBrowserFile", "Get a file's bytes. A download that is under way is waited for.")
                        .alsoFor(Scope.AGENT)
                        .onLane((call, request) -> new Binary(Binary.OPAQUE, files.read(find(call, request.name)))),
                Operation.get("/files/{name}/text", BrowserFileTextRequest.class, BrowserFileTextResponse.class)
                        .named("getBrowserFileText", "Read a downloaded or staged text file or PDF.")
                        .asTool("browser_read_file")
                        .alsoFor(Scope.AGENT)
                        .onLane(this::text),
                Operation.delete("/files/{name}", BrowserFileRequest.class, Operation.Ok.class)
                        .named(
                                "deleteBrowserFile",
                                "Remove a staged file or a download, or cancel one that is under way.")
                        .alsoFor(Scope.AGENT)
                        .onLane((call, request) -> {
                            delete(call, request.name);
                            return Operation.Ok.OK;
                        }));
    }

    private BrowserFileTextResponse text(Call call, BrowserFileTextRequest request) {
        ByteBuffer file = files.read(find(call, request.name));
        String text = Cancellation.endingWithCaller(() -> texts.of(file, call::tabs, call.deadline()));
        LongText.Part part = request.part.cut(Mask.current().apply(text));
        return new BrowserFileTextResponse(part.text(), part.rest());
    }

    private BrowserFilesResponse list(Call call) {
        List<Downloads.UnderWay> downloading =
                downloads.underWay().stream().filter(it -> call.sees(it.lane())).toList();
        return new BrowserFilesResponse(
                files.list().stream().filter(file -> call.sees(file.lane())).toList(),
                downloading.isEmpty() ? null : downloading);
    }

    private void delete(Call call, String name) {
        boolean stored = files.list().stream().anyMatch(file -> file.name().equals(name) && call.sees(file.lane()));
        List<Downloads.UnderWay> named = downloads.underWay().stream()
                .filter(it -> it.name().equals(name) && call.sees(it.lane()))
                .toList();
        named.stream()
                .filter(it -> it.lane().equals(call.lane()) || (!stored && named.size() == 1))
                .findFirst()
                .ifPresentOrElse(downloads::cancel, () -> files.delete(find(call, name)));
    }

    private StoredFile find(Call call, String name) {
        StoredFile file =
                Cancellation.endingWithCaller(() -> files.find(name, call.lane(), call::sees, call.deadline()));
        unfetched.remove(file.path());
        return file;
    }
}
