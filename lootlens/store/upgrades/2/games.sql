-- The revision that added an event, by which a form's state is found again. It is 0 for one that
-- came with its game, or was played under version 1.
ALTER TABLE events ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
-- No state from before this revision can be found again. An undo raises it.
ALTER TABLE games ADD COLUMN rewound_at INTEGER NOT NULL DEFAULT 0;
UPDATE games SET rewound_at = revision;

-- The events last taken back, as JSON, and the seat that last undid, if known.
ALTER TABLE games ADD COLUMN taken_back TEXT NOT NULL DEFAULT '[]';
ALTER TABLE games ADD COLUMN undone_by INTEGER;

-- Whether a phone that is passed round hides each seat's secrets until it is uncovered.
ALTER TABLE games ADD COLUMN covers INTEGER NOT NULL DEFAULT 1;

-- A device that waits for this seat's holder to hand it over.
ALTER TABLE seats ADD COLUMN asked_by TEXT;

-- Devices that have had a seat and no longer do. They are rivals still.
CREATE TABLE leavers (
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    device TEXT NOT NULL,
    PRIMARY KEY (game_id, device)
) WITHOUT ROWID;
