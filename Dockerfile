# Builds each image from the sources: docker build --target agent .
# The targets are agent, operator and neko, which is the agent with Neko's server.
ARG NEKO_IMAGE=ghcr.io/m1k1o/neko/base:3.1.5

FROM docker.io/library/debian:trixie-slim AS jdk
# OpenJDK's package fails without the manual folder, which slim images drop.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update \
 && apt-get install -y --no-install-recommends openjdk-25-jdk-headless \
 && rm -rf /var/lib/apt/lists/* \
 && jlink --no-header-files --no-man-pages --output /opt/java --add-modules \
java.desktop,java.instrument,java.logging,java.management,java.naming,java.net.http,java.security.jgss,java.sql,java.xml,\
jdk.charsets,jdk.crypto.ec,jdk.httpserver,jdk.management,jdk.net,jdk.unsupported,jdk.zipfs \
 && cp --remove-destination /etc/ssl/certs/java/cacerts /opt/java/lib/security/cacerts

FROM jdk AS build
RUN apt-get update \
 && apt-get install -y --no-install-recommends maven npm \
 && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY package.json package-lock.json ./
COPY sdk/react/package.json sdk/react/
COPY sdk/typescript/package.json sdk/typescript/
RUN npm ci --no-audit --no-fund
COPY . .
RUN mvn -B -q -Dquick -Dmaven.test.skip package \
 && rm -rf ~/.m2

# Jars that are already built take this stage's place with: --build-context jars=FOLDER
FROM scratch AS jars
COPY --from=build /src/agent-image/target/porthole-agent.jar /src/operator/target/porthole-operator.jar /

FROM docker.io/library/debian:trixie-slim AS operator-base
RUN apt-get update \
 && apt-get install -y --no-install-recommends tini \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --home-dir /tmp --no-create-home porthole
COPY --from=jdk /opt/java /opt/java
# The heap follows the container's memory limit, since the watched state grows with the number of sessions.
# Most of it lives long, and the objects of all sessions have much the same strings.
# Code in an AOT cache is compiled for the processor of the machine that built the image, and crashes on a lesser one.
RUN printf '%s\n' \
    -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:+UseCompactObjectHeaders -XX:-UsePerfData \
    -Xms32m -XX:MaxRAMPercentage=66 -XX:MaxNewSize=48m -XX:+UseStringDeduplication -XX:TrimNativeHeapInterval=10000 -XX:+ExitOnOutOfMemoryError \
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTStubCaching >/opt/java/jvm.options
ENV PATH=/opt/java/bin:$PATH HOME=/tmp LANG=C.UTF-8

FROM operator-base AS operator-training
COPY --from=jars /porthole-operator.jar /opt/porthole/
# The JVM drops the cache when the jar's time differs from the one it trained on, and layers keep only whole seconds.
RUN touch -d 2026-01-01T00:00:00Z /opt/porthole/porthole-operator.jar \
 && chmod 644 /opt/porthole/porthole-operator.jar \
 && setpriv --reuid 10001 --regid 10001 --clear-groups \
    java @/opt/java/jvm.options -XX:AOTCacheOutput=/tmp/operator.aot -jar /opt/porthole/porthole-operator.jar warm-up \
 && install -m 644 /tmp/operator.aot /opt/porthole/ \
 && rm /tmp/operator.aot

FROM operator-base AS operator
USER 10001:10001
ENTRYPOINT ["tini", "--", "java", "@/opt/java/jvm.options", "-XX:AOTCache=/opt/porthole/operator.aot", "-jar", "/opt/porthole/porthole-operator.jar"]
CMD ["operator"]
COPY --from=operator-training /opt/porthole /opt/porthole

FROM docker.io/library/debian:trixie-slim AS agent-base
# Left out: Mesa's drivers, since Chromium draws WebGL by itself; a tool for Vulkan's developers; a second CJK typeface; and the
# bold CJK font, which Chromium makes from the regular one.
RUN printf 'path-exclude=%s\n' '/usr/lib/*/libLLVM*' '/usr/lib/*/libgallium*' '/usr/lib/*/libz3*' '/usr/lib/chromium/libVk*' \
    '/usr/share/fonts/*/NotoSerifCJK*' '/usr/share/fonts/*/NotoSansCJK-Bold*' '/usr/share/gtk-3.0/emoji/*' >/etc/dpkg/dpkg.cfg.d/porthole \
 && apt-get update \
 && apt-get install -y --no-install-recommends \
    ca-certificates chromium chromium-sandbox fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core tini xvfb \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --home-dir /tmp --no-create-home porthole \
 && install -d -o 10001 -g 0 -m 775 /var/lib/porthole
RUN apt-get update \
 && apt-get install -y --no-install-recommends ffmpeg \
 && rm -rf /var/lib/apt/lists/*
COPY --from=jdk /opt/java /opt/java
# A pod's memory belongs to Chromium: the heap starts small and shrinks again, and its limit leaves room for replies of 30 MB.
# An agent makes few calls, so code is compiled after a tenth of the usual number.
# An AOT cache that stays at its own address is shared by all pods of a node. Replaying its profiles would only slow the start.
RUN printf '%s\n' \
    -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:+UseCompactObjectHeaders -XX:-UsePerfData \
    -Xms16m -Xmx512m -XX:MaxNewSize=8m -XX:MinHeapFreeRatio=20 -XX:MaxHeapFreeRatio=30 -XX:-ShrinkHeapInSteps \
    -XX:CompileThresholdScaling=0.1 -XX:TrimNativeHeapInterval=2000 -XX:+ExitOnOutOfMemoryError \
    -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 -XX:-AOTReplayTraining \
    -XX:-AOTAdapterCaching -XX:-AOTStubCaching >/opt/java/jvm.options
# A file:// URL never passes the egress forwarder.
RUN mkdir -p /etc/chromium/policies/managed \
 && echo '{"URLBlocklist": ["file://*"]}' >/etc/chromium/policies/managed/porthole.json
ENV PATH=/opt/java/bin:$PATH HOME=/tmp LANG=C.UTF-8

FROM agent-base AS agent-training
COPY --from=jars /porthole-agent.jar /opt/porthole/
RUN touch -d 2026-01-01T00:00:00Z /opt/porthole/porthole-agent.jar \
 && chmod 644 /opt/porthole/porthole-agent.jar \
 && setpriv --reuid 10001 --regid 10001 --clear-groups \
    java @/opt/java/jvm.options -XX:AOTCacheOutput=/tmp/agent.aot -jar /opt/porthole/porthole-agent.jar warm-up \
 && install -m 644 /tmp/agent.aot /opt/porthole/ \
 && rm /tmp/agent.aot

FROM agent-base AS agent-runtime
USER 10001:10001
ENV PORTHOLE_HOST=0.0.0.0 PORTHOLE_STATE_DIR=/var/lib/porthole
EXPOSE 2468
ENTRYPOINT ["tini", "--", "java", "@/opt/java/jvm.options", "-XX:AOTCache=/opt/porthole/agent.aot", "-jar", "/opt/porthole/porthole-agent.jar"]
CMD ["serve"]

FROM agent-runtime AS agent
COPY --from=agent-training /opt/porthole /opt/porthole

FROM $NEKO_IMAGE AS neko-server

FROM agent-runtime AS neko
USER 0
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
    gstreamer1.0-plugins-base gstreamer1.0-plugins-good libgtk-3-0t64 libxcvt0 libxrandr2 libxtst6 \
 && rm -rf /var/lib/apt/lists/*
USER 10001:10001
COPY --from=neko-server /usr/bin/neko /usr/bin/neko
COPY --from=agent-training /opt/porthole /opt/porthole

# The last stage is the default.
FROM agent
