# Game nodes, Redis and Postgres behind nginx. docs/operations.md explains it.
#
# The nodes have fixed addresses, because nginx looks a name up only once, and would lose a node that was deployed
# again. Set SUBNET if 10.213.0.0/24 is in use here.

x-node: &node
  extends: { file: deploy/server.yml, service: server }
  build: .
  volumes:
    # For GAME=/mnt/game.ts or LEVELS=/mnt.
    - ${FOLDER:-./examples}:/mnt:ro
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-cluster: &cluster
  DATABASE_URL: postgres://takeback@postgres/takeback
  PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env, such as to the output of openssl rand -hex 24}
  REDIS_URL: redis://:${REDIS_PASSWORD:?Set REDIS_PASSWORD in .env, such as to the output of openssl rand -hex 24}@redis
  TRUSTED_PROXIES: ${SUBNET:-10.213.0}.10

services:
  node1:
    <<: *node
    environment: { <<: *cluster, NODE_NAME: node1 }
    networks: { default: { ipv4_address: "${SUBNET:-10.213.0}.11" } }

  node2:
    <<: *node
    environment: { <<: *cluster, NODE_NAME: node2 }
    networks: { default: { ipv4_address: "${SUBNET:-10.213.0}.12" } }

  proxy:
    image: nginx:stable-alpine
    entrypoint: [sh, /deploy/proxy.sh]
    ports:
      - "${PORT:-2567}:8080"
    environment:
      LISTEN: "8080"
      NODES: >-
        node1=${SUBNET:-10.213.0}.11:2567
        node2=${SUBNET:-10.213.0}.12:2567
      CERTIFICATE: /tls/certificate.pem
      KEY: /tls/key.pem
    volumes:
      - ./deploy:/deploy:ro
      - ${TLS_CERTIFICATE:-/dev/null}:/tls/certificate.pem:ro
      - ${TLS_KEY:-/dev/null}:/tls/key.pem:ro
    networks: { default: { ipv4_address: "${SUBNET:-10.213.0}.10" } }
    read_only: true
    tmpfs: [/tmp]
    # nginx's gentle stop would wait for every match to end.
    stop_signal: SIGTERM
    restart: unless-stopped
    logging: { driver: local }

  # Nothing in it needs to outlive it, so it stores nothing.
  redis:
    image: redis:7-alpine
    command: [redis-server, --requirepass, "${REDIS_PASSWORD}", --save, "", --appendonly, "no"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      retries: 15
    restart: unless-stopped

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: takeback
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, on which it does not listen while it is still making the database.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, takeback]
      interval: 2s
      retries: 60
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: ${SUBNET:-10.213.0}.0/24
          gateway: ${SUBNET:-10.213.0}.1
          ip_range: ${SUBNET:-10.213.0}.128/25

volumes:
  postgres:
