package dev.porthole.operator.archive;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.kube.Authorities;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** The chart's bucket, below its prefix. A failure is a problem of kind {@code unavailable}. */
public final class Bucket {
    /** @param endpoint empty for Amazon's own */
    public record Options(String endpoint, String region, String bucket, String prefix) {}

    public record Stored(String key, long sizeBytes) {}

    public record Content(InputStream bytes, long sizeBytes) {}

    private final S3Client s3;
    private final String bucket;
    private final String prefix;

    public Bucket(Options options, String keyId, String secretKey, Authorities authorities) {
        bucket = options.bucket;
        prefix = (options.prefix + "/").replaceAll("/+", "/").replaceFirst("^/", "");
        s3 = S3Client.builder()
                .region(Region.of(options.region))
                .endpointOverride(options.endpoint.isEmpty() ? null : URI.create(options.endpoint))
                .forcePathStyle(!options.endpoint.isEmpty())
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(keyId, secretKey)))
                // Many stores do not know the checksums that Amazon's client adds unasked.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .connectionTimeout(Duration.ofSeconds(3))
                        .socketTimeout(Duration.ofSeconds(20))
                        .tlsTrustManagersProvider(authorities::trustManagers))
                // A body streams from a pod and cannot be sent twice, so the caller tries again.
                .overrideConfiguration(
                        all -> all.retryStrategy(AwsRetryStrategy.doNotRetry()).apiCallTimeout(Duration.ofMinutes(10)))
                .build();
    }

    void put(String key, byte[] bytes) {
        put(key, new Content(new ByteArrayInputStream(bytes), bytes.length));
    }

    /** Of no type that a browser would show, whoever serves it from the bucket. */
    void put(String key, Content content) {
        call(() -> s3.putObject(
                request -> request.bucket(bucket).key(prefix + key).contentType("application/octet-stream"),
                RequestBody.fromInputStream(content.bytes, content.sizeBytes)));
    }

    Optional<Content> open(String key) {
        return call(() -> {
            try {
                ResponseInputStream<GetObjectResponse> object =
                        s3.getObject(request -> request.bucket(bucket).key(prefix + key));
                return Optional.of(new Content(object, object.response().contentLength()));
            } catch (NoSuchKeyException none) {
                return Optional.empty();
            }
        });
    }

    Optional<byte[]> read(String key, int maxBytes) {
        return open(key).map(content -> {
            try (InputStream bytes = content.bytes) {
                return bytes.readNBytes(maxBytes);
            } catch (IOException | SdkException e) {
                throw unavailable(e);
            }
        });
    }

    /** In the order of their keys, which are given without the folder. */
    List<Stored> list(String folder, String after, int limit) {
        return call(() -> s3
                .listObjectsV2Paginator(request -> request.bucket(bucket)
                        .prefix(prefix + folder)
                        .startAfter(after.isEmpty() ? null : prefix + folder + after)
                        .maxKeys(Math.min(limit, 1_000)))
                .contents()
                .stream()
                .filter(object -> !object.key().endsWith("/"))
                .limit(limit)
                .map(object -> new Stored(object.key().substring((prefix + folder).length()), object.size()))
                .toList());
    }

    List<String> topFolders() {
        return call(() -> s3
                .listObjectsV2Paginator(
                        request -> request.bucket(bucket).prefix(prefix).delimiter("/"))
                .commonPrefixes()
                .stream()
                .map(CommonPrefix::prefix)
                .map(folder -> folder.substring(prefix.length(), folder.length() - 1))
                .toList());
    }

    private static <T> T call(Supplier<T> request) {
        try {
            return request.get();
        } catch (SdkException | UncheckedIOException e) {
            throw unavailable(e);
        }
    }

    /** Without the id of the request, which would make each failure a new status. */
    private static Problem unavailable(Exception failure) {
        Throwable cause = requireNonNullElse(failure.getCause(), failure);
        return ProblemKind.UNAVAILABLE.because(
                failure instanceof S3Exception refused
                        ? "The archive's store answers " + refused.statusCode() + " "
                                + requireNonNullElse(refused.awsErrorDetails().errorCode(), "with no reason")
                                + ". Check the chart's archive.bucket and archive.credentialsSecret."
                        : "The archive's store does not answer ("
                                + cause.getClass().getSimpleName()
                                + "). Check the chart's archive.endpoint, and that the operator can reach it.");
    }
}
