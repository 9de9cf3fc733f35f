-- +goose Up
CREATE TABLE jobs (
    kind        TEXT    NOT NULL,
    job_key     TEXT    NOT NULL,
    payload     TEXT    NOT NULL,
    run_at      BIGINT  NOT NULL,
    attempts    INTEGER NOT NULL,
    claim_token BIGINT  NOT NULL,
    PRIMARY KEY (kind, job_key)
);
CREATE INDEX jobs_by_run_at ON jobs (run_at);

CREATE TABLE replicas (
    name          TEXT   NOT NULL,
    started_at    BIGINT NOT NULL,
    serving_since BIGINT NOT NULL,
    confirmed_at  BIGINT NOT NULL,
    PRIMARY KEY (name, started_at)
);

CREATE TABLE name_bindings (
    account  TEXT    NOT NULL PRIMARY KEY,
    name_key TEXT    NOT NULL UNIQUE,
    is_admin BOOLEAN NOT NULL,
    seen_at  BIGINT  NOT NULL,
    version  BIGINT  NOT NULL,
    state    TEXT    NOT NULL
);
