# A club's server. See docs/club.md.
x-shuffleup: &shuffleup
  build: .
  restart: unless-stopped
  environment:
    SHUFFLEUP_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in .env}
    SHUFFLEUP_SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY in .env}
    SHUFFLEUP_PROCESSES: ${PROCESSES:-2}
    SHUFFLEUP_MAIL_URL: ${MAIL_URL:-}
    SHUFFLEUP_MAIL_FROM: ${MAIL_FROM:-}
    DATABASE_URL: postgres://shuffleup:${DATABASE_PASSWORD:?Set DATABASE_PASSWORD in .env}@database/shuffleup
    CELERY_BROKER_URL: redis://redis
    FORWARDED_ALLOW_IPS: "*" # Safe only because no port of `web` is published.
    TZ: ${TZ:-UTC}
  volumes:
    - data:/data

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"] # Caddy offers HTTP/3, which uses UDP.
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  web:
    <<: *shuffleup
    depends_on:
      database: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://localhost:8000/health')"]
      interval: 15s

  worker:
    <<: *shuffleup
    command: celery -A shuffleup worker --concurrency 2
    depends_on:
      web: { condition: service_healthy }
      redis: { condition: service_started }

  beat:
    <<: *shuffleup
    command: celery -A shuffleup beat
    depends_on:
      web: { condition: service_healthy }
      redis: { condition: service_started }

  database:
    image: postgres:17
    # Each web process keeps up to 19 connections, and PROCESSES may be up to 64.
    command: postgres -c max_connections=1300
    restart: unless-stopped
    environment:
      POSTGRES_USER: shuffleup
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, shuffleup]
      interval: 5s
    volumes:
      - database:/var/lib/postgresql/data

  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  certificates:
  data:
  database:
