"""Plain data that says what is shown and what each control does. The screen and the phone page draw it.

Nothing here draws, and its text is already in the current language.
"""
