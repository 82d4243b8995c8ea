"""What a log says about its arms, and about policies that did not write it."""
