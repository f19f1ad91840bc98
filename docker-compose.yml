services:
  takeback:
    build: .
    ports:
      - "${PORT:-2567}:2567"
    environment:
      PUBLIC_ADDRESS: ${PUBLIC_ADDRESS:-}
      ALLOWED_ORIGINS: ${ALLOWED_ORIGINS:-}
      TRUSTED_PROXIES: ${TRUSTED_PROXIES:-}
      DATABASE_URL: ${DATABASE_URL:-}
    volumes:
      - data:/data
    read_only: true
    restart: unless-stopped

volumes:
  data:
