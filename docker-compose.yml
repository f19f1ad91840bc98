services:
  takeback:
    build: .
    ports:
      - "${PORT:-2567}:2567"
    environment:
      PUBLIC_ADDRESS: ${PUBLIC_ADDRESS:-}
      ALLOWED_ORIGINS: ${ALLOWED_ORIGINS:-}
    read_only: true
    restart: unless-stopped
