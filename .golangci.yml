version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - noctx
    - revive
    - rowserrcheck
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    depguard:
      rules:
        # The layers. Each rule lists the packages of this module that its files may import.
        shared-types:
          files: ["**/bots/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: noughts/, desc: "not allowed here: see docs/architecture.md"}]
        adapters:
          files: ["**/bots/discord/**", "**/bots/telegram/**", "**/bots/web/**", "**/bots/adapter/**", "**/bots/bottest/**", "!$test"]
          list-mode: lax
          deny: [{pkg: noughts/, desc: "not allowed here: see docs/architecture.md"}]
          allow: [noughts/bots$, noughts/bots/adapter, noughts/bots/bottest, noughts/bots/web$]
        app:
          files: ["**/bots/app/**", "!$test"]
          list-mode: lax
          deny: [{pkg: noughts/, desc: "not allowed here: see docs/architecture.md"}]
          allow: [noughts/bots$, noughts/bots/feature, noughts/bots/core, noughts/bots/ui, noughts/bots/llm$, noughts/store$, noughts/engine]
        features:
          files: ["**/bots/feature/**", "!$test"]
          list-mode: lax
          deny: [{pkg: noughts/, desc: "not allowed here: see docs/architecture.md"}]
          allow: [noughts/bots$, noughts/bots/core, noughts/bots/ui, noughts/bots/llm$, noughts/store$, noughts/render$, noughts/engine]
        core:
          files: ["**/bots/core/**", "!$test"]
          list-mode: lax
          deny: [{pkg: noughts/, desc: "not allowed here: see docs/architecture.md"}]
          allow: [noughts/bots$, noughts/bots/core, noughts/bots/ui, noughts/store$, noughts/engine]
        ui:
          files: ["**/bots/ui/**", "!$test"]
          list-mode: lax
          deny: [{pkg: noughts/, desc: "not allowed here: see docs/architecture.md"}]
          allow: [noughts/bots$, noughts/bots/ui, noughts/render$, noughts/engine]
        llm:
          files: ["**/bots/llm/**", "!$test"]
          list-mode: lax
          deny: [{pkg: noughts/, desc: "not allowed here: see docs/architecture.md"}]
          allow: [noughts/bots/llm, noughts/bots/bottest, noughts/engine]
        store:
          files: ["**/store/**", "!$test"]
          list-mode: lax
          deny: [{pkg: noughts/, desc: "not allowed here: see docs/architecture.md"}]
          allow: [noughts/store, noughts/engine]
        render:
          files: ["**/render/**", "!$test"]
          list-mode: lax
          deny: [{pkg: noughts/, desc: "not allowed here: see docs/architecture.md"}]
          allow: [noughts/render, noughts/engine$]
        engine:
          files: ["**/engine/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: noughts/, desc: the engine imports nothing above it}
            - {pkg: os, desc: the engine does no I/O}
            - {pkg: net, desc: the engine does no I/O}
            - {pkg: log, desc: the engine does no I/O}
          allow: [noughts/engine]
        # Each of these libraries stays inside one package.
        gorm:
          files: ["$all", "!**/store/**"]
          deny: [{pkg: gorm.io, desc: GORM stays inside store}]
        discord:
          files: ["$all", "!**/bots/discord/**"]
          deny: [{pkg: github.com/bwmarrin/discordgo, desc: a platform's library stays inside its adapter}]
        telegram:
          files: ["$all", "!**/bots/telegram/**"]
          deny: [{pkg: github.com/go-telegram/bot, desc: a platform's library stays inside its adapter}]
        openai:
          files: ["$all", "!**/bots/llm/**"]
          deny: [{pkg: github.com/sashabaranov/go-openai, desc: the model's library stays inside llm}]
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^store\.Store\.(Create|Save|UpdateDeliveries)$
          msg: only bots/core/matches writes matches
    errcheck:
      # Closing what was only read from, or a socket that is finished with, loses nothing.
      exclude-functions:
        - (io.ReadCloser).Close
        - (net.Listener).Close
        - (*database/sql.Conn).Close
        - (*database/sql.Rows).Close
        - (*github.com/gorilla/websocket.Conn).Close
  exclusions:
    rules:
      - {linters: [forbidigo], path: "^(store|bots/core/matches|cmd/noughts-bench)/|_test\\.go$"}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [noughts]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
