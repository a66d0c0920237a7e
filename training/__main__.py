"""`python -m training`."""

from training.rebuild import main

main()
