# POSTGRES_PASSWORD=… docker compose -f deploy/compose.yaml up
# The port is published on loopback only. For other machines, put a TLS proxy before it and set ROPEWALK_PUBLIC_URL.
name: ropewalk
services:
  hub:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      ROPEWALK_DATABASE_URL: postgresql://ropewalk:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to letters and digits}@database/ropewalk
      ROPEWALK_PUBLIC_URL: ${ROPEWALK_PUBLIC_URL:-http://127.0.0.1:7420}
    ports:
      - 127.0.0.1:7420:7420
    volumes:
      - hub:/data
    depends_on:
      database:
        condition: service_healthy
    stop_grace_period: 60s
    restart: unless-stopped
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: ropewalk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, ropewalk]
      interval: 2s
      retries: 30
    restart: unless-stopped
volumes:
  hub:
  database:
