"""Says aloud what the presenter shows and the referee reports. It knows no rules."""
