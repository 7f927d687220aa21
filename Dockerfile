FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci && npm pack --pack-destination /tmp

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends chromium-headless-shell fonts-dejavu-core procps tini \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /tmp/stackproof-*.tgz /tmp/
RUN npm install --global /tmp/stackproof-*.tgz && npm cache clean --force && rm /tmp/stackproof-*.tgz

USER node
WORKDIR /home/node
ENTRYPOINT ["tini", "--", "stackproof"]
CMD ["stack"]
