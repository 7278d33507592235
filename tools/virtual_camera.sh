#!/usr/bin/env bash
# Runs the Pi camera adapter on real picamera2 and libcamera, with libcamera's virtual camera.
# Usage, as root with debootstrap installed: tools/virtual_camera.sh [FOLDER]
# The Debian Trixie tree in FOLDER is built once and kept.
# shellcheck source=tools/chroot.sh
source "$(dirname "$0")/chroot.sh"
root=${1:-/tmp/companion-virtual-camera}

if [[ ! -e $root/ready ]]; then
    bootstrap trixie
    awk '{ $3 = "trixie-backports"; print }' "$root/etc/apt/sources.list" >"$root/etc/apt/sources.list.d/backports.list"
    inside apt-get update -q
    inside apt-get install -qy --no-install-recommends -t trixie-backports \
        python3-{libcamera,numpy,pil,prctl,av,jsonschema,tqdm,piexif,libarchive-c}
    python3 -m pip install -q --no-deps --target "$root/opt/site" --python-version 3.13 --only-binary=:all: \
        picamera2 simplejpeg videodev2 OpenEXR 'opencv-python-headless>=4.11,<4.12'
    python3 -m pip install -q --no-deps --target "$root/opt/site" PiDNG
    touch "$root/ready"
fi

copy_checkout /opt/checkout
inside env PYTHONPATH=/opt/site:/opt/checkout LIBCAMERA_LOG_LEVELS='*:FATAL' python3 -m tools.virtual_camera
