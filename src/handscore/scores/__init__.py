"""The library of counts and scores that kinds draw on."""
