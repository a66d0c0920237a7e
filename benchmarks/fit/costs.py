"""What the fits count against a reading, in taps. These are judgements, and not measurements."""

QUESTION = 1
FALSE_CUBE = 2  # more, since a room counts one that is unsure until it is answered
MISFOUND = 10  # a missed cube, or a sure one that is false: players can see that on the photo
MISNAMED = 60  # a sure cube of the wrong kind, which nothing gives away
SECOND = 10  # of the networks' work: a scan is to seem instant
# Seconds of one core for a million pixels.
WORK = {"detector": 0.012, "verifier": 0.03, "classifier": 0.1, "second_opinion": 0.6}
