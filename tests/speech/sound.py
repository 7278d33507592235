import shutil

import pytest

needs_sound = pytest.mark.skipif(
    not (shutil.which("espeak-ng") and shutil.which("aplay")), reason="needs apt's espeak-ng and alsa-utils"
)
