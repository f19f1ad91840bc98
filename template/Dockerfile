ARG BASE=node:24-slim

FROM ${BASE} AS install
WORKDIR /game
COPY package*.json ./
COPY vendor vendor
RUN npm install --omit=dev --ignore-scripts --no-audit --no-fund && mkdir -m 700 /data

FROM ${BASE}
ENV NODE_ENV=production HOST=0.0.0.0 PORT=2567 DATA_DIR=/data GAME=game.ts
WORKDIR /game
COPY --from=install /game/node_modules node_modules
COPY . .
# A new volume takes its owner from this folder.
COPY --from=install --chown=1000:1000 /data /data
VOLUME /data
USER 1000:1000
EXPOSE 2567
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((response) => process.exit(response.ok ? 0 : 1))"]
ENTRYPOINT ["node", "node_modules/takeback/bin/takeback.js"]
CMD ["serve"]
