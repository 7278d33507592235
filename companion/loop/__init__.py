"""Joins sources, vision, the referee, storage, the screen and the pins.

`eye` turns frames into glimpses and `dispatcher` turns glimpses into events: that is the one pipeline.
`transcribe` runs it as it is, and `live` runs it beat by beat with everything else around it.
"""
