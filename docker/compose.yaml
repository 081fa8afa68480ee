# Copy example.env to .env, fill it in, and run `docker compose up -d` in this folder.
name: candor

x-candor: &candor
  image: candor
  pull_policy: never
  env_file: .env
  environment:
    CANDOR_DATABASE_URL: postgresql://candor:${POSTGRES_PASSWORD:?Set it in .env}@postgres/candor
    CANDOR_BROKER_URL: redis://redis:6379/0
    CANDOR_PUBLIC_URL: https://${DOMAIN:?Set it in .env}
    CANDOR_LOG_FORMAT: json
    # Only the proxy can reach the servers, and it replaces whatever address a client claims.
    FORWARDED_ALLOW_IPS: "*"
  volumes: [data:/data, models:/models]
  cap_drop: [ALL]
  restart: unless-stopped
  stop_grace_period: 60s
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    restart: unless-stopped
    depends_on:
      web: {condition: service_healthy}

  migrate:
    <<: *candor
    build: {context: .., dockerfile: docker/Dockerfile}
    pull_policy: build
    command: [migrate]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *candor
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    deploy: {replicas: 2}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz', timeout=5)"]
      interval: 10s
      start_period: 15m # The first start downloads the models.

  worker:
    <<: *candor
    command: [worker, --heartbeat, /tmp/heartbeat]
    healthcheck:
      test: [CMD-SHELL, "find /tmp/heartbeat -newermt '-30 seconds' | grep -q ."]
      interval: 10s
      start_period: 1m

  postgres:
    image: postgres:17
    command: [postgres, -c, max_connections=200] # Each of Candor's processes may open 35.
    environment:
      POSTGRES_USER: candor
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    shm_size: 256mb
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, candor]
      interval: 5s

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # It holds nothing that the database does not.
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  certificates:
  data:
  database:
  models:
