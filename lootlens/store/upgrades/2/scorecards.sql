-- Scoring the table from photos: one scorecard for each device, and one for each check in a game.
-- A row is written anew with each change, so the highest id is the latest.
CREATE TABLE scorecards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    game_id TEXT REFERENCES games (id) ON DELETE CASCADE,
    body TEXT NOT NULL  -- JSON: the players, the stashes and the albums of their photos
);
