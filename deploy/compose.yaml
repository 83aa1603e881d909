# NOT BUILT OR RUN by this project. docs/deploy.md says how to use it.
name: radar

x-radar: &radar
  build: { context: .., dockerfile: deploy/Dockerfile }
  env_file: radar.env
  environment:
    DATABASE_URL: postgres://radar:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}@database/radar
  # Every process needs the same files: plug-ins, registers, calendars, the key and the list of erased users.
  volumes: ["data:/var/lib/radar"]
  depends_on:
    database: { condition: service_healthy }
  init: true
  restart: unless-stopped
  stop_grace_period: 40s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: radar
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, radar]
      interval: 5s
      retries: 20
    restart: unless-stopped

  web:
    <<: *radar
    command: [serve, --role, web]
    # For a proxy on the same machine, which adds HTTPS.
    ports: ["127.0.0.1:4780:4780"]

  worker:
    <<: *radar
    command: [serve, --role, worker]

volumes:
  data:
  database:
