-- Version 1, which never changes. Later versions are in upgrades/.

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    rules TEXT NOT NULL,
    setup TEXT NOT NULL,  -- JSON
    seed TEXT NOT NULL,  -- fixes every roll that the app makes; secret
    host TEXT NOT NULL,  -- a device
    profile TEXT,  -- the name of a calibration profile
    revision INTEGER NOT NULL DEFAULT 0,  -- rises with each move and each undo
    changes INTEGER NOT NULL DEFAULT 0,  -- rises with anything that a screen should follow
    over INTEGER NOT NULL DEFAULT 0,
    rematch_id TEXT REFERENCES games (id) ON DELETE SET NULL,
    played_at TEXT NOT NULL  -- ISO 8601, UTC
);

CREATE TABLE events (
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    body TEXT NOT NULL,  -- JSON
    PRIMARY KEY (game_id, position)
) WITHOUT ROWID;

-- A seat with no row is free, and the host plays it.
CREATE TABLE seats (
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    device TEXT NOT NULL,
    passed_round INTEGER NOT NULL DEFAULT 0,
    uncovered INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

-- Cards that players keep for next time. Of several with one kind and name, the latest counts.
CREATE TABLE cards (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,  -- race, class or quest
    name TEXT NOT NULL,
    says TEXT NOT NULL,  -- JSON: the initiative, the health or the quest
    device TEXT NOT NULL,
    game_id TEXT REFERENCES games (id) ON DELETE SET NULL
);

-- The last photo that a game had when a turn ended. Any later one belongs to the next turn.
CREATE TABLE turn_ends (
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    last_photo INTEGER NOT NULL,
    PRIMARY KEY (game_id, turn)
) WITHOUT ROWID;

-- An album's latest photo. Ids are never used twice, so a higher one is a later photo.
CREATE TABLE photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    album TEXT NOT NULL UNIQUE,
    game_id TEXT REFERENCES games (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL DEFAULT 0,  -- rises with each correction
    reading TEXT NOT NULL  -- JSON: the cubes as corrected
);

-- Apart from `photos`, so that a correction does not write the picture again.
CREATE TABLE pictures (
    photo_id INTEGER PRIMARY KEY REFERENCES photos (id) ON DELETE CASCADE,
    jpeg BLOB NOT NULL
);

-- Calibration profiles. The scan page and new games use the one that is chosen, if any.
CREATE TABLE profiles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE,  -- the name without its case
    chosen INTEGER NOT NULL DEFAULT 0
);

-- A row never changes and ids are never used twice, so its ids identify a profile's content.
CREATE TABLE samples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile_id INTEGER NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    in_play INTEGER NOT NULL,
    png BLOB NOT NULL
);
CREATE INDEX samples_by_profile ON samples (profile_id);

-- The correction that a sample was learnt from, so that changing it takes the sample away.
CREATE TABLE lessons (
    sample_id INTEGER PRIMARY KEY REFERENCES samples (id) ON DELETE CASCADE,
    album TEXT NOT NULL,
    photo INTEGER NOT NULL,  -- outlives its row in `photos`
    cube INTEGER NOT NULL,
    read_as TEXT NOT NULL  -- the kind before any correction
);

-- The profile that a photo was read with, which learns from that photo's corrections.
CREATE TABLE pupils (
    photo_id INTEGER PRIMARY KEY REFERENCES photos (id) ON DELETE CASCADE,
    profile_id INTEGER NOT NULL REFERENCES profiles (id) ON DELETE CASCADE
);
