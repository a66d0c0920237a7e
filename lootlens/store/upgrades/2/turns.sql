-- Each turn of Dungeon Drop has an album of its own, so that an undo finds that turn's photo.
-- A game's one photo goes to the turn that ended on it, or else to the turn being played.
CREATE TEMP TABLE turn_albums AS
SELECT album AS old, album || '-' || min(
    coalesce(
        (SELECT min(turn) FROM turn_ends
         WHERE turn_ends.game_id = photos.game_id AND last_photo >= photos.id),
        99
    ),
    (SELECT count(*) FROM events
     WHERE events.game_id = photos.game_id AND body LIKE '%"type":"looted"}')
) AS new
FROM photos WHERE album = 'dungeon-' || game_id;
UPDATE photos SET album = (SELECT new FROM turn_albums WHERE old = album)
WHERE album IN (SELECT old FROM turn_albums);
UPDATE lessons SET album = (SELECT new FROM turn_albums WHERE old = album)
WHERE album IN (SELECT old FROM turn_albums);
DROP TABLE turn_albums;
DROP TABLE turn_ends;

-- The room that everyone may see on a turn's photo: the one being checked, then the one taken.
CREATE TABLE turn_rooms (
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    room TEXT NOT NULL,  -- JSON
    PRIMARY KEY (game_id, turn)
) WITHOUT ROWID;
