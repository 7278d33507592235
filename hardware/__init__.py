"""Devices: cameras, recordings, buttons, LEDs, the buzzer and systemd. Knows no game."""
