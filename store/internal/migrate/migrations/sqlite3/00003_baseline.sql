-- Times are Unix milliseconds.

-- +goose Up
CREATE TABLE matches (
    id       BIGINT  NOT NULL PRIMARY KEY,
    version  BIGINT  NOT NULL,
    origin   TEXT    UNIQUE,
    platform TEXT    NOT NULL,
    chat     TEXT    NOT NULL,
    live     BOOLEAN NOT NULL,
    state    TEXT    NOT NULL,
    revision BIGINT  NOT NULL,
    behind   BOOLEAN NOT NULL,
    unseen   BOOLEAN NOT NULL,
    drawer   TEXT    NOT NULL,
    lease    BIGINT,
    failures INTEGER NOT NULL,
    due_at   BIGINT,
    wake_at  BIGINT
);
CREATE INDEX matches_by_wake ON matches (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX matches_by_chat ON matches (chat) WHERE live = TRUE;

CREATE TABLE players (
    id          TEXT    NOT NULL PRIMARY KEY,
    platform    TEXT    NOT NULL,
    name        TEXT    NOT NULL,
    handle      TEXT    NOT NULL,
    seen_at     BIGINT  NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    version     INTEGER NOT NULL,
    owner       TEXT    NOT NULL DEFAULT '',
    universe    TEXT    NOT NULL DEFAULT '',
    deleted     BOOLEAN NOT NULL DEFAULT FALSE,
    form        TEXT    NOT NULL DEFAULT '',
    games       INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX players_by_handle ON players (platform, handle);
CREATE INDEX players_by_owner ON players (owner);

-- WITHOUT ROWID clusters a player's rows by key. Otherwise each opponent costs a page read.
CREATE TABLE tallies (
    player   TEXT    NOT NULL,
    level    TEXT    NOT NULL,
    opponent TEXT    NOT NULL,
    wins     INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    draws    INTEGER NOT NULL,
    PRIMARY KEY (player, level, opponent)
) WITHOUT ROWID;
CREATE INDEX tallies_by_opponent ON tallies (opponent) WHERE level IN ('', '+');

CREATE TABLE engagements (
    player   TEXT   NOT NULL,
    match_id BIGINT NOT NULL,
    phase    TEXT   NOT NULL,
    PRIMARY KEY (player, match_id)
);

CREATE TABLE pings (
    invitee TEXT    NOT NULL PRIMARY KEY,
    since   BIGINT  NOT NULL,
    sent    INTEGER NOT NULL
);

CREATE TABLE links (
    kind     TEXT   NOT NULL,
    name     TEXT   NOT NULL,
    match_id BIGINT NOT NULL,
    PRIMARY KEY (kind, name, match_id)
);

CREATE TABLE profiles (
    id      TEXT   NOT NULL PRIMARY KEY,
    version BIGINT NOT NULL,
    state   TEXT   NOT NULL
);

CREATE TABLE contacts (
    contact TEXT NOT NULL,
    profile TEXT NOT NULL,
    PRIMARY KEY (contact, profile)
);
CREATE INDEX contacts_by_profile ON contacts (profile);

CREATE TABLE communities (
    id       TEXT   NOT NULL PRIMARY KEY,
    first_id TEXT   NOT NULL,
    version  BIGINT NOT NULL,
    state    TEXT   NOT NULL
);

CREATE TABLE cooldowns (
    account   TEXT   NOT NULL,
    community TEXT   NOT NULL,
    since     BIGINT NOT NULL,
    PRIMARY KEY (account, community)
);

CREATE TABLE pairs (
    low   TEXT    NOT NULL,
    high  TEXT    NOT NULL,
    day   BIGINT  NOT NULL,
    rated INTEGER NOT NULL,
    PRIMARY KEY (low, high)
);
CREATE INDEX pairs_by_high ON pairs (high);

CREATE TABLE history (
    player   TEXT    NOT NULL,
    number   INTEGER NOT NULL,
    match_id BIGINT  NOT NULL,
    ended_at BIGINT  NOT NULL,
    PRIMARY KEY (player, number)
);
CREATE INDEX history_by_match ON history (match_id);

CREATE TABLE ratings (
    player     TEXT             NOT NULL,
    game       TEXT             NOT NULL,
    points     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    wins       INTEGER          NOT NULL,
    losses     INTEGER          NOT NULL,
    draws      INTEGER          NOT NULL,
    rated_at   BIGINT           NOT NULL,
    PRIMARY KEY (player, game)
);

CREATE TABLE members (
    player    TEXT NOT NULL,
    community TEXT NOT NULL,
    name      TEXT NOT NULL,
    PRIMARY KEY (player, community)
);

CREATE TABLE standings (
    player    TEXT    NOT NULL,
    community TEXT    NOT NULL,
    game      TEXT    NOT NULL,
    score     INTEGER NOT NULL,
    PRIMARY KEY (player, community, game)
);
CREATE INDEX standings_by_score ON standings (community, game, score, player);

CREATE TABLE rungs (
    community TEXT    NOT NULL,
    game      TEXT    NOT NULL,
    score     INTEGER NOT NULL,
    players   INTEGER NOT NULL,
    PRIMARY KEY (community, game, score)
);
