"""The live table, and the library of games and players that the screen, the page and the commands all call.

`eye` turns frames into glimpses and `dispatcher` turns glimpses into events: that is the one pipeline.
`transcribe` runs it as it is, and `live` runs it beat by beat with everything else around it.
"""
