-- Format 3 rows, as commit 6663b21 stores them: a game won by a line, its rematch with a proposal, a
-- challenge and a game resigned to the CPU. Later releases must read them, so never change this file.

INSERT INTO matches (id, version, origin, platform, chat, live, state, revision, behind, unseen, drawer, lease, failures, due_at, wake_at) VALUES
(4611686018427387905, 2, 'telegram:9005', 'telegram', '-1001234567890123', FALSE, '{"match":{"game":"classic","pace":{"turn_time":60000000000,"cpu_delay":0},"phase":"over","host":1,"players":[{"id":"telegram:4503599627370495","name":"Ann 🎲 O''Hara; --","handle":"Ann","impulses":{"rare":true}},{"id":"telegram:2","name":"Bob","handle":"bob"}],"moves":[{"to":0},{"to":3},{"to":1},{"to":4},{"to":2}],"result":{"ending":"line","winner":1}},"score":{"wins":1},"window":{"message":"41","closed":true}}', 11, FALSE, FALSE, '', NULL, 0, NULL, NULL),
(4611686018427387906, 1, NULL, 'telegram', '-1001234567890123', TRUE, '{"match":{"game":"classic","pace":{"turn_time":60000000000,"cpu_delay":0},"phase":"playing","host":1,"players":[{"id":"telegram:2","name":"Bob","handle":"bob","impulses":{"rare":true}},{"id":"telegram:4503599627370495","name":"Ann 🎲 O''Hara; --","handle":"Ann"}],"moves":[{"to":4}],"proposal":{"steps":[{"to":8}]},"deadline":"2040-03-01T00:00:59.123Z"},"score":{"losses":1},"window":{"topic":"7","message":"41","pass":"permit","text_only":true,"reposts":1,"drawing":12},"heard":[1,2147483648]}', 12, TRUE, TRUE, 'one', 2214172804123, 2, 2214172859123, 2214172799123),
(4611686018427387907, 1, 'telegram:9007', 'telegram', '-1001234567890123', TRUE, '{"match":{"game":"classic","pace":{"turn_time":60000000000,"cpu_delay":600000000},"phase":"challenge","host":1,"players":[{"id":"telegram:4503599627370495","name":"Ann 🎲 O''Hara; --","handle":"Ann"},{"handle":"cat","invited":true}],"deadline":"2040-03-01T00:04:59.123Z"},"window":{"message":"42","quiet":true}}', 13, FALSE, FALSE, '', NULL, 0, 2214173099123, 2214173099123),
(4611686018427387908, 2, 'telegram:9008', 'telegram', '2', FALSE, '{"match":{"game":"classic","pace":{"turn_time":60000000000,"cpu_delay":600000000},"phase":"over","host":1,"players":[{"id":"telegram:2","name":"Bob","handle":"bob","impulses":{"rare":true},"resigning":true},{"level":"hard"}],"result":{"ending":"resignation","winner":2}},"score":{"losses":1},"window":{"message":"43","private":true}}', 14, FALSE, FALSE, '', NULL, 0, NULL, NULL);

INSERT INTO links (kind, name, match_id) VALUES
('person', 'telegram:2', 4611686018427387905),
('person', 'telegram:4503599627370495', 4611686018427387905),
('person', 'telegram:2', 4611686018427387906),
('person', 'telegram:4503599627370495', 4611686018427387906),
('person', 'telegram:4503599627370495', 4611686018427387907),
('person', 'telegram@cat', 4611686018427387907),
('person', 'telegram:2', 4611686018427387908);

INSERT INTO players (id, platform, name, handle, seen_at, streak, best_streak, version, owner, universe, deleted, form, games) VALUES
('telegram:2', 'telegram', 'Bob', 'bob', 1799060545632, 0, 0, 2, '', '', FALSE, 'lost lost', 2),
('telegram:4503599627370495', 'telegram', 'Ann 🎲 O''Hara; --', 'ann', 1799060545631, 1, 1, 1, '', '', FALSE, 'won', 1);

INSERT INTO tallies (player, level, opponent, wins, losses, draws) VALUES
('telegram:2', '', 'telegram:4503599627370495', 0, 1, 0),
('telegram:2', 'hard', '', 0, 1, 0),
('telegram:4503599627370495', '', 'telegram:2', 1, 0, 0);

INSERT INTO history (player, number, match_id, ended_at) VALUES
('telegram:2', 1, 4611686018427387905, 4611686018427),
('telegram:4503599627370495', 1, 4611686018427387905, 4611686018427),
('telegram:2', 2, 4611686018427387908, 4611686018427);

INSERT INTO pairs (low, high, day, rated) VALUES
('telegram:2', 'telegram:4503599627370495', 0, 0);

INSERT INTO engagements (player, match_id, phase) VALUES
('telegram:2', 4611686018427387906, 'playing'),
('telegram:4503599627370495', 4611686018427387906, 'playing'),
('telegram:4503599627370495', 4611686018427387907, 'challenge');

INSERT INTO pings (invitee, since, sent) VALUES
('telegram@cat', 2214172799123, 1);

DELETE FROM noughts_migrations;

INSERT INTO noughts_migrations (version_id, is_applied) VALUES (0, TRUE), (1, TRUE), (2, TRUE), (3, TRUE);
