services:
  citeloom:
    build: .
    init: true
    restart: unless-stopped
    ports:
      - '127.0.0.1:${PORT:-4000}:4000'
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a database password of 8 or more characters}
      CITELOOM_TOKEN: ${CITELOOM_TOKEN:?choose a long secret for the API}
    volumes:
      - citeloom:/data
    depends_on:
      neo4j:
        condition: service_healthy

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

volumes:
  citeloom:
  neo4j:
