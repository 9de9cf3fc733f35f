-- +goose Up
CREATE TABLE IF NOT EXISTS jobs (
    kind        VARCHAR(64)  NOT NULL,
    job_key     VARCHAR(191) NOT NULL,
    payload     MEDIUMTEXT   NOT NULL,
    run_at      BIGINT       NOT NULL,
    attempts    INTEGER      NOT NULL,
    claim_token BIGINT       NOT NULL,
    PRIMARY KEY (kind, job_key),
    INDEX jobs_by_run_at (run_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS replicas (
    name          VARCHAR(320) NOT NULL,
    started_at    BIGINT       NOT NULL,
    serving_since BIGINT       NOT NULL,
    confirmed_at  BIGINT       NOT NULL,
    PRIMARY KEY (name, started_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS name_bindings (
    account  VARCHAR(191) NOT NULL PRIMARY KEY,
    name_key VARCHAR(191) NOT NULL UNIQUE,
    is_admin BOOLEAN      NOT NULL,
    seen_at  BIGINT       NOT NULL,
    version  BIGINT       NOT NULL,
    state    TEXT         NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
