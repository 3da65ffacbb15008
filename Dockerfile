ARG NODE_VERSION=26

# The full image has the compiler that better-sqlite3 needs where it has no ready-made binary.
FROM node:${NODE_VERSION}-trixie AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts && npm rebuild better-sqlite3
COPY tsconfig.json ./
COPY scripts/build.js scripts/
COPY commands commands
COPY jobs jobs
COPY src src
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:${NODE_VERSION}-trixie-slim
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY package.json LICENSE ./
COPY docs docs
RUN ln -s /app/dist/src/main.js /usr/local/bin/feedhorn && install -d -o node -g node -m 700 /data
ENV NODE_ENV=production DATA_DIR=/data HTTP_HOST=0.0.0.0 HTTP_PORT=8080
# The image's user "node", by number so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.HTTP_PORT}/healthz`).then(async (reply) => { console.log(await reply.text()); process.exit(reply.ok ? 0 : 1); })"]
ENTRYPOINT ["feedhorn"]
CMD ["run"]
