# From the repository's root: docker build -f deploy/Dockerfile -t ropewalk .
FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /src
COPY ropewalk pom.xml LICENSE README.md CHANGELOG.md ./
COPY deploy deploy
COPY docs docs
COPY examples examples
COPY scripts scripts
COPY src/main src/main
RUN archive=$(scripts/package) && scripts/install "$archive" --prefix /opt/ropewalk

FROM debian:stable-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap python3 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system ropewalk \
    && install -d -o ropewalk -m 700 /data
COPY --from=build /opt/ropewalk /opt/ropewalk
USER ropewalk
ENV PATH=/opt/ropewalk/bin:$PATH ROPEWALK_DATA=/data ROPEWALK_HOST=0.0.0.0 \
    ROPEWALK_JAVA_OPTS="-XX:MaxRAMPercentage=50 -XX:+ExitOnOutOfMemoryError"
VOLUME /data
EXPOSE 7420
ENTRYPOINT ["ropewalk"]
CMD ["serve"]
