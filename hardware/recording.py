"""A video or a folder of photos: either is iterated for its frames."""

from pathlib import Path

from hardware.folder import Folder
from hardware.video import Video

Recording = Video | Folder


def open_recording(path: Path) -> Recording:
    """Raises BadRecording."""
    return Folder(path) if path.is_dir() else Video(path)
