"""OpenCV's own reporting."""

import os

import cv2


def quieten() -> None:
    """We name a fault ourselves, in one line. Setting either variable brings the libraries' words back."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    if "OPENCV_LOG_LEVEL" not in os.environ:
        cv2.setLogLevel(0)
