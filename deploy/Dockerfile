# From the repository's root: docker build -f deploy/Dockerfile -t ropewalk .
FROM maven:3-eclipse-temurin-25 AS build
WORKDIR /src
COPY pom.xml LICENSE README.md ./
COPY docs docs
COPY src/main src/main
RUN mvn -B --no-transfer-progress -Dmaven.test.skip package

FROM eclipse-temurin:25-jre
RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap python3 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system ropewalk \
    && install -d -o ropewalk -m 700 /data
COPY --from=build /src/target/ropewalk.jar /opt/ropewalk.jar
USER ropewalk
ENV ROPEWALK_DATA=/data ROPEWALK_HOST=0.0.0.0
VOLUME /data
EXPOSE 7420
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=50", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/ropewalk.jar"]
CMD ["serve"]
