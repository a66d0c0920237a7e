-- An album keeps a few photos, so that a bad shot costs nothing. It shows the one of highest `place`.
-- Ids are never used twice, so a higher one is a later photo.
CREATE TABLE album_photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    album TEXT NOT NULL,
    game_id TEXT REFERENCES games (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL DEFAULT 0,  -- rises with each correction
    reading TEXT NOT NULL,  -- JSON: the cubes as corrected
    place INTEGER NOT NULL DEFAULT 0,  -- in the order of showing, across all albums
    pinned INTEGER NOT NULL DEFAULT 0  -- never deleted to make room
);
INSERT INTO sqlite_sequence (name, seq)
    SELECT 'album_photos', seq FROM sqlite_sequence WHERE name = 'photos';
INSERT INTO album_photos (id, album, game_id, revision, reading, place)
    SELECT id, album, game_id, revision, reading, id FROM photos;
DROP TABLE photos;
ALTER TABLE album_photos RENAME TO photos;
CREATE INDEX photos_by_album ON photos (album, place);
