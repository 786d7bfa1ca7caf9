FROM docker.io/library/debian:trixie-slim AS base
RUN apt-get update \
 && apt-get install -y --no-install-recommends nodejs \
 && rm -rf /var/lib/apt/lists/*

FROM base
WORKDIR /app
USER 10001:10001
ENV HOST=0.0.0.0
CMD ["node", "server.mjs"]
COPY server.mjs pages.mjs codes.mjs style.css ./
