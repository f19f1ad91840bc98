# One server, with its matches in SQLite on a volume. docs/operations.md explains it.
services:
  takeback:
    extends: { file: deploy/server.yml, service: server }
    build: .
    ports:
      - "${PORT:-2567}:2567"
    environment:
      - TRUSTED_PROXIES
      - DATABASE_URL
    volumes:
      - data:/data
      # For GAME=/mnt/game.ts or LEVELS=/mnt.
      - ${FOLDER:-./examples}:/mnt:ro

volumes:
  data:
