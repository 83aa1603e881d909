# NOT BUILT OR RUN by this project. Build from the repository's root:
#     docker build -f deploy/Dockerfile -t radar .

# The full image has a compiler, for when better-sqlite3's binary cannot be fetched.
FROM node:22-bookworm AS build
WORKDIR /opt/radar
COPY . .
RUN npm ci --no-audit --no-fund && npm prune --omit=dev

FROM node:22-bookworm-slim
# Git is for registers that lie in a checkout.
RUN apt-get update && apt-get install -y --no-install-recommends git && rm -rf /var/lib/apt/lists/*
WORKDIR /opt/radar
COPY --from=build /opt/radar/package.json /opt/radar/manifest.xml ./
COPY --from=build /opt/radar/node_modules node_modules
COPY --from=build /opt/radar/extractors/model/weights extractors/model/weights
COPY --from=build /opt/radar/dist dist
RUN ln -s /opt/radar/dist/server/cli/main.js /usr/local/bin/radar && install -d -o node -g node -m 700 /var/lib/radar
USER node
ENV RADAR_DATA=/var/lib/radar RADAR_HOST=0.0.0.0 RADAR_METRICS_PORT=9478 npm_config_cache=/tmp/npm
VOLUME /var/lib/radar
EXPOSE 4780
# The metrics port has no TLS, and a worker has it too.
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch('http://127.0.0.1:9478/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["radar"]
CMD ["serve"]
