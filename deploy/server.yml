# What a game server and the proxy have in every compose file. docs/operations.md explains them.
services:
  server:
    # Each of these is passed on if it is set in the shell or in .env.
    environment:
      - PUBLIC_ADDRESS
      - ALLOWED_ORIGINS
      - SERVER_PASSWORD
      - ADMIN_TOKEN
      - OIDC_ISSUER
      - OIDC_CLIENT_ID
      - OIDC_CLIENT_SECRET
      - SIGN_IN
      - SIGN_IN_DAYS
      - METRICS_PORT
      - GAME
      - LEVELS
      - PUSH
      - PUSH_SERVICES
      - PUSH_CONTACT
      - WEBHOOK_URL
      - WEBHOOK_SECRET
      - KEEP_LOBBY_DAYS
      - KEEP_ABANDONED_DAYS
      - KEEP_FINISHED_DAYS
      - MAX_OPEN_MATCHES
      - MAX_ENTRIES_PER_MATCH
      - MAX_MATCHES_PER_HOUR
      - MAX_SOCKETS
      - MAX_CALLS_PER_MINUTE
      - MAX_WRONG_INVITES_PER_MINUTE
      - MAX_WAIT_MS
      - MAX_HANG_SECONDS
      - LOG_LEVEL
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # So that SIGTERM also stops a server that is still starting.
    init: true
    # A server ends itself when a game's code hangs.
    restart: unless-stopped
    logging:
      driver: local

  proxy:
    image: nginx:stable-alpine
    entrypoint: [sh, /deploy/proxy.sh]
    environment:
      LISTEN: "8080"
      CERTIFICATE: /tls/certificate.pem
      KEY: /tls/key.pem
    read_only: true
    tmpfs: [/tmp]
    # nginx's gentle stop would wait for every match to end.
    stop_signal: SIGTERM
    restart: unless-stopped
    logging:
      driver: local
