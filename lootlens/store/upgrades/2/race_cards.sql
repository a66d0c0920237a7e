-- Health is on the Race card, not the Class card. A Race card now says both of its numbers.

-- A Race card gets the health that was entered with its initiative, if that game is still kept.
UPDATE cards SET says = json_object(
    'initiative', CAST(says AS INTEGER),
    'health', (
        SELECT json_extract(body, '$.cards.health') FROM events
        WHERE events.game_id = cards.game_id
            AND CASE WHEN json_valid(body) THEN json_extract(body, '$.cards.initiative') END
                = CAST(cards.says AS INTEGER)
        ORDER BY position DESC LIMIT 1
    )
) WHERE kind = 'race';

-- A Class card becomes a Race card with only a health, under a name that hides no other.
UPDATE cards SET name = name || ' ♥'
WHERE kind = 'class' AND name IN (SELECT name FROM cards WHERE kind = 'race');
UPDATE cards SET kind = 'race', says = json_object('initiative', NULL, 'health', CAST(says AS INTEGER))
WHERE kind = 'class';
