# The bot with MariaDB. Put MARIADB_PASSWORD and any tokens in a file named .env beside this one.
name: noughts

services:
  bot:
    build: ..
    restart: unless-stopped
    # A new container keeps the name, and so takes over the old one's edits at once.
    hostname: bot
    environment:
      NOUGHTS_DATABASE_URL: mysql://noughts:${MARIADB_PASSWORD:?set it in deploy/.env, with letters and digits only}@database/noughts
      NOUGHTS_DISCORD_TOKEN: ${NOUGHTS_DISCORD_TOKEN:-}
      NOUGHTS_TELEGRAM_TOKEN: ${NOUGHTS_TELEGRAM_TOKEN:-}
      # Not published: only this project's other containers can reach it.
      NOUGHTS_METRICS_LISTEN: ":9090"
    ports:
      # Loopback only: without a token this is the chat page, where any visitor can take a free name.
      - 127.0.0.1:8080:8080
    volumes:
      - backups:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      database:
        condition: service_healthy

  database:
    image: mariadb:11.4
    restart: unless-stopped
    environment:
      MARIADB_DATABASE: noughts
      MARIADB_USER: noughts
      MARIADB_PASSWORD: ${MARIADB_PASSWORD}
      MARIADB_RANDOM_ROOT_PASSWORD: "yes"
    volumes:
      - database:/var/lib/mysql
    healthcheck:
      test: [CMD, healthcheck.sh, --connect, --innodb_initialized]
      start_period: 1m
      interval: 5s

volumes:
  backups:
  database:
