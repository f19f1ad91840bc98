services:
  takeback:
    build: .
    ports:
      - "${PORT:-2567}:2567"
    # Each is passed on if it is set in the shell or in .env.
    environment:
      - PUBLIC_ADDRESS
      - ALLOWED_ORIGINS
      - TRUSTED_PROXIES
      - DATABASE_URL
      - KEEP_LOBBY_DAYS
      - KEEP_ABANDONED_DAYS
      - KEEP_FINISHED_DAYS
      - MAX_OPEN_MATCHES
      - MAX_MATCHES_PER_HOUR
      - MAX_SOCKETS
      - MAX_CALLS_PER_MINUTE
      - MAX_WRONG_INVITES_PER_MINUTE
      - LOG_LEVEL
    volumes:
      - data:/data
    read_only: true
    restart: unless-stopped

volumes:
  data:
