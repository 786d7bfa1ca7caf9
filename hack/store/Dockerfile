# The S3 store of the cluster tests: SeaweedFS.
FROM docker.io/library/debian:trixie-slim
COPY weed /weed
USER 10001:10001
ENTRYPOINT ["/weed"]
