x-citeloom: &citeloom
  build: .
  init: true
  restart: unless-stopped
  environment:
    NEO4J_URI: bolt://neo4j:7687
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a database password of 8 or more characters}
    CITELOOM_TOKEN: ${CITELOOM_TOKEN:?choose a secret of 16 or more characters for the API}
    REDIS_URL: ${REDIS_PASSWORD:+redis://:${REDIS_PASSWORD}@redis:6379}
    CITELOOM_PUBLIC_READ:
    CITELOOM_ORIGINS:
    CITELOOM_PROXIES:
    OPENALEX_API_KEY:
  depends_on:
    neo4j:
      condition: service_healthy
    redis:
      condition: service_started
      required: false

services:
  citeloom:
    <<: *citeloom
    ports:
      - '127.0.0.1:${PORT:-4000}:4000'
    volumes:
      - citeloom:/data

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a database password of 8 or more characters}
      NEO4J_dbms_usage__report_enabled: 'false'
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
    volumes:
      - neo4j:/data
    healthcheck:
      test: ['CMD-SHELL', 'cypher-shell -u neo4j -p "$${NEO4J_AUTH#neo4j/}" "RETURN 1"']
      interval: 10s
      timeout: 20s
      retries: 30

  worker:
    <<: *citeloom
    profiles: [workers]
    # The image's health check asks this port.
    command: [citeloom, worker, --port, '4000']

  redis:
    image: valkey/valkey:8
    profiles: [workers]
    restart: unless-stopped
    user: valkey
    environment:
      REDIS_PASSWORD:
    # The shell insists on the password, since Compose would do so outside the profile too.
    command: [sh, -c, 'exec valkey-server --save "" --requirepass "$${REDIS_PASSWORD:?choose one}"']

volumes:
  citeloom:
  neo4j:
