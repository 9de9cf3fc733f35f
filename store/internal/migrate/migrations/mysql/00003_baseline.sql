-- MySQL and MariaDB cannot roll back DDL, so every statement must be safe to repeat after a crash.
-- Times are Unix milliseconds.

-- +goose Up
CREATE TABLE IF NOT EXISTS matches (
    id       BIGINT       NOT NULL PRIMARY KEY,
    version  BIGINT       NOT NULL,
    origin   VARCHAR(191) UNIQUE,
    platform VARCHAR(32)  NOT NULL,
    chat     VARCHAR(64)  NOT NULL,
    live     BOOLEAN      NOT NULL,
    state    TEXT         NOT NULL,
    revision BIGINT       NOT NULL,
    behind   BOOLEAN      NOT NULL,
    unseen   BOOLEAN      NOT NULL,
    drawer   VARCHAR(320) NOT NULL,
    lease    BIGINT,
    failures INTEGER      NOT NULL,
    due_at   BIGINT,
    wake_at  BIGINT,
    INDEX matches_by_wake (wake_at),
    INDEX matches_by_chat (chat, live)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS players (
    id          VARCHAR(64)  NOT NULL PRIMARY KEY,
    platform    VARCHAR(32)  NOT NULL,
    name        VARCHAR(191) NOT NULL,
    handle      VARCHAR(191) NOT NULL,
    seen_at     BIGINT       NOT NULL,
    streak      INTEGER      NOT NULL,
    best_streak INTEGER      NOT NULL,
    version     INTEGER      NOT NULL,
    owner       VARCHAR(64)  NOT NULL DEFAULT '',
    universe    VARCHAR(191) NOT NULL DEFAULT '',
    deleted     BOOLEAN      NOT NULL DEFAULT FALSE,
    form        VARCHAR(191) NOT NULL DEFAULT '',
    games       INTEGER      NOT NULL DEFAULT 0,
    INDEX players_by_handle (platform, handle),
    INDEX players_by_owner (owner)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS tallies (
    player   VARCHAR(64) NOT NULL,
    level    VARCHAR(32) NOT NULL,
    opponent VARCHAR(64) NOT NULL,
    wins     INTEGER     NOT NULL,
    losses   INTEGER     NOT NULL,
    draws    INTEGER     NOT NULL,
    PRIMARY KEY (player, level, opponent),
    INDEX tallies_by_opponent (opponent)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS engagements (
    player   VARCHAR(64) NOT NULL,
    match_id BIGINT      NOT NULL,
    phase    VARCHAR(32) NOT NULL,
    PRIMARY KEY (player, match_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS pings (
    invitee VARCHAR(191) NOT NULL PRIMARY KEY,
    since   BIGINT       NOT NULL,
    sent    INTEGER      NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS links (
    kind     VARCHAR(32)  NOT NULL,
    name     VARCHAR(191) NOT NULL,
    match_id BIGINT       NOT NULL,
    PRIMARY KEY (kind, name, match_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS profiles (
    id      VARCHAR(64) NOT NULL PRIMARY KEY,
    version BIGINT      NOT NULL,
    state   MEDIUMTEXT  NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS contacts (
    contact VARCHAR(191) NOT NULL,
    profile VARCHAR(64)  NOT NULL,
    PRIMARY KEY (contact, profile),
    INDEX contacts_by_profile (profile)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS communities (
    id       VARCHAR(96) NOT NULL PRIMARY KEY,
    first_id VARCHAR(96) NOT NULL,
    version  BIGINT      NOT NULL,
    state    MEDIUMTEXT  NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS cooldowns (
    account   VARCHAR(64) NOT NULL,
    community VARCHAR(96) NOT NULL,
    since     BIGINT      NOT NULL,
    PRIMARY KEY (account, community)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS pairs (
    low   VARCHAR(64) NOT NULL,
    high  VARCHAR(64) NOT NULL,
    day   BIGINT      NOT NULL,
    rated INTEGER     NOT NULL,
    PRIMARY KEY (low, high),
    INDEX pairs_by_high (high)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS history (
    player   VARCHAR(64) NOT NULL,
    number   INTEGER     NOT NULL,
    match_id BIGINT      NOT NULL,
    ended_at BIGINT      NOT NULL,
    PRIMARY KEY (player, number),
    INDEX history_by_match (match_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS ratings (
    player     VARCHAR(64) NOT NULL,
    game       VARCHAR(32) NOT NULL,
    points     DOUBLE      NOT NULL,
    deviation  DOUBLE      NOT NULL,
    volatility DOUBLE      NOT NULL,
    wins       INTEGER     NOT NULL,
    losses     INTEGER     NOT NULL,
    draws      INTEGER     NOT NULL,
    rated_at   BIGINT      NOT NULL,
    PRIMARY KEY (player, game)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS members (
    player    VARCHAR(64)  NOT NULL,
    community VARCHAR(96)  NOT NULL,
    name      VARCHAR(191) NOT NULL,
    PRIMARY KEY (player, community)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS standings (
    player    VARCHAR(64) NOT NULL,
    community VARCHAR(96) NOT NULL,
    game      VARCHAR(32) NOT NULL,
    score     INTEGER     NOT NULL,
    PRIMARY KEY (player, community, game),
    INDEX standings_by_score (community, game, score, player)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS rungs (
    community VARCHAR(96) NOT NULL,
    game      VARCHAR(32) NOT NULL,
    score     INTEGER     NOT NULL,
    players   INTEGER     NOT NULL,
    PRIMARY KEY (community, game, score)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
