# What a game server has in both compose files. docs/operations.md explains them.
services:
  server:
    # Each of these is passed on if it is set in the shell or in .env.
    environment:
      - PUBLIC_ADDRESS
      - ALLOWED_ORIGINS
      - SERVER_PASSWORD
      - ADMIN_TOKEN
      - METRICS_PORT
      - GAME
      - LEVELS
      - KEEP_LOBBY_DAYS
      - KEEP_ABANDONED_DAYS
      - KEEP_FINISHED_DAYS
      - MAX_OPEN_MATCHES
      - MAX_ENTRIES_PER_MATCH
      - MAX_MATCHES_PER_HOUR
      - MAX_SOCKETS
      - MAX_CALLS_PER_MINUTE
      - MAX_WRONG_INVITES_PER_MINUTE
      - LOG_LEVEL
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # So that SIGTERM also stops a server that is still starting.
    init: true
    restart: unless-stopped
    logging:
      driver: local
