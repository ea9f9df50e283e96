FROM node:22-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

# No Java here: this image needs NEO4J_URI.
FROM node:22-slim
WORKDIR /app
COPY --from=build /app .
RUN mkdir /data && chown node /data && ln -s /app/dist/cli/main.js /usr/local/bin/citeloom && chmod +x dist/cli/main.js
ENV NODE_ENV=production HOST=0.0.0.0 CITELOOM_HOME=/data CITELOOM_URL=http://127.0.0.1:4000
USER node
EXPOSE 4000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch('http://127.0.0.1:4000/health').then((r) => process.exit(r.ok ? 0 : 1))"]
CMD ["citeloom", "serve"]
