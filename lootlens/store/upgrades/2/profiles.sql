-- Whether the player owns no other cubes than those that were taught.
ALTER TABLE profiles ADD COLUMN "only" INTEGER NOT NULL DEFAULT 0;

-- The kept photo that it was last taught from, so that saving that lesson twice does nothing.
ALTER TABLE profiles ADD COLUMN last_photo INTEGER;

-- Within a profile, samples that were taught from one photo have one number.
ALTER TABLE samples ADD COLUMN photo INTEGER NOT NULL DEFAULT 0;

-- Where a cube was first seen, unless that was in this photo. Its lesson goes by that place.
CREATE TABLE first_sightings (
    photo_id INTEGER NOT NULL,  -- outlives its row in `photos` until the next photo inherits from it
    cube INTEGER NOT NULL,
    first_photo INTEGER NOT NULL,
    first_cube INTEGER NOT NULL,
    PRIMARY KEY (photo_id, cube)
) WITHOUT ROWID;

-- A sample's worth of each cube of a recent photo, cut before the photo was compressed.
CREATE TABLE cutouts (
    photo_id INTEGER PRIMARY KEY REFERENCES photos (id) ON DELETE CASCADE,
    pixels BLOB NOT NULL  -- bytes of RGB, cube after cube
);
