"""What the fits count against a reading, in taps. These are judgements, and not measurements."""

QUESTION = 1
FALSE_CUBE = 2  # more, since a room counts one that is unsure until it is answered
MISFOUND = 10  # a missed cube, or a sure one that is false: players can see that on the photo
MISNAMED = 60  # a sure cube of the wrong kind, which nothing gives away
WARNING_WITHHELD = 3  # times a needless one, which costs only another photo
SECOND_WARNING = 0.1  # likewise, on a photo that must be taken again anyway
SECOND = 1  # of the networks' work, which is about as long as a tap takes
# Seconds of one core for a million pixels.
WORK = {"detector": 0.03, "verifier": 0.045, "classifier": 0.13, "second_opinion": 0.9}
