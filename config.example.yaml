# Every key, with its default. Copy this file and run: noughts --config config.yaml
# The variable named beside a key overrides it.

discord:
  # NOUGHTS_DISCORD_TOKEN. The bot token from the Developer Portal. Empty turns Discord off.
  token: ""
  # NOUGHTS_DISCORD_API_URL. It ends in /api. The gateway's address is asked from it.
  api_url: https://discord.com/api
  # NOUGHTS_DISCORD_PUBLIC_KEY. With the application's public key, interactions come to
  # /discord/interactions instead of the gateway.
  public_key: ""

telegram:
  # NOUGHTS_TELEGRAM_TOKEN. The token from @BotFather. Empty turns Telegram off.
  token: ""
  # NOUGHTS_TELEGRAM_API_URL. Change it to use a Bot API server of your own.
  api_url: https://api.telegram.org
  # NOUGHTS_TELEGRAM_WEBHOOK_URL. The public HTTPS address that leads to /telegram/webhook,
  # on port 443, 80, 88 or 8443. With it the bot registers a webhook instead of polling.
  webhook_url: ""

database:
  # NOUGHTS_DATABASE_URL. sqlite:PATH (created if need be, relative to the working directory),
  # postgres://USER:PASSWORD@HOST/NAME or mysql://USER:PASSWORD@HOST/NAME.
  url: sqlite:noughts.db

http:
  # NOUGHTS_HTTP_LISTEN. host:port for /healthz, /readyz, the webhooks and the chat page.
  # Port 0 takes a free one.
  listen: 127.0.0.1:8080

metrics:
  # NOUGHTS_METRICS_LISTEN. host:port for /metrics. While it is empty, /metrics is served at
  # http.listen, but only if that is a loopback address with no webhook on it.
  listen: ""

web:
  # NOUGHTS_WEB_ENABLED. true, false, or auto: on while no token is set.
  # Whoever can reach the page can take any free name, which then belongs to their browser.
  enabled: auto
  # NOUGHTS_WEB_HOSTS (with commas). Host names for the page, besides localhost and IP addresses.
  hosts: []

game:
  # NOUGHTS_GAME_TURN_TIME. The clock for each turn, from 1s to 1h.
  turn_time: 1m
  # NOUGHTS_GAME_CPU_DELAY. How long "CPU is thinking…" shows, from 0s to 1m.
  cpu_delay: 600ms
  # NOUGHTS_GAME_PICTURES. With false, a board is text and buttons only.
  pictures: true

limits:
  # NOUGHTS_LIMITS_LIVE_GAMES. Someone with this many games going cannot start or join another.
  live_games: 50
  # NOUGHTS_LIMITS_OPEN_CHALLENGES. Unanswered challenges that one person has made.
  open_challenges: 20
  # NOUGHTS_LIMITS_PRESSES_PER_SECOND. Presses and commands by one person; four seconds' worth
  # may come at once.
  presses_per_second: 25

model:
  # NOUGHTS_MODEL_BASE_URL. A service with OpenAI's chat-completions API, such as
  # https://api.openai.com/v1. Empty turns the language model off. Only positions are sent to it.
  base_url: ""
  # NOUGHTS_MODEL_KEY. The service's API key. A server of your own may need none.
  key: ""
  # NOUGHTS_MODEL_NAME. The model, as the service spells it.
  name: ""
  # NOUGHTS_MODEL_DAILY_CALLS. The most calls in a day (UTC), by all replicas together.
  # Each turn and each comment is one call.
  daily_calls: 200
  # NOUGHTS_MODEL_TIMEOUT. How long to wait for an answer, from 1s to 1m.
  timeout: 10s
  # NOUGHTS_MODEL_REASONING_EFFORT. For a reasoning model: none, minimal, low, medium, high, xhigh
  # or max, as far as the model supports it. Above low it will usually miss the timeout.
  # Empty sends nothing, which other models require.
  reasoning_effort: ""

log:
  # NOUGHTS_LOG_LEVEL. debug, info, warn or error.
  level: info
  # NOUGHTS_LOG_FORMAT. text (key=value) or json. Logs go to standard error.
  format: text
