#!/usr/bin/env bash
# Checks that `companion read` gives the same answers on aarch64, with Bookworm's numpy, as it does here.
# Usage, as root with debootstrap and qemu-user-static installed: tools/read_on_arm.sh PHOTO...
# ROOT names the folder for the arm64 tree, which is built once and kept. PYTHON names this machine's side.
# shellcheck source=tools/chroot.sh
source "$(dirname "$0")/chroot.sh"
root=${ROOT:-/tmp/companion-arm64}
python=${PYTHON:-$checkout/.venv/bin/python}
: "${1:?Name some photos.}"

if [[ ! -e $root/ready ]]; then
    # Unpacked but not configured, since that would need qemu registered with this machine's kernel.
    bootstrap bookworm --arch=arm64 --foreign --include=python3
    for package in "$root"/var/cache/apt/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -C "$root" --keep-directory-symlink -xf -
    done
    cp "$(command -v qemu-aarch64-static)" "$root/usr/bin"
    "$python" -m pip install -q --no-warn-conflicts --target "$root/opt/site" --python-version 3.11 \
        --platform manylinux2014_aarch64 --platform manylinux_2_28_aarch64 \
        --only-binary=:all: numpy==1.24.2 'opencv-python-headless>=4.11,<4.12' onnxruntime
    touch "$root/ready"
fi

copy_checkout /opt/checkout
rm -rf "$root/photos"
mkdir "$root/photos"
photos=()
for photo; do
    photos+=("photos/${#photos[@]}-${photo##*/}")
    cp "$photo" "$root/${photos[-1]}"
done
cd "$root"
# Exit status 1 only says that some photo shows no board, which is an answer too.
PYTHONPATH=$checkout "$python" -m companion read --json "${photos[@]}" >here.json || (($? == 1))
PYTHONPATH=/opt/site:/opt/checkout chroot "$root" /usr/bin/qemu-aarch64-static -cpu cortex-a72 \
    /usr/bin/python3 -m companion read --json "${photos[@]}" >arm.json || (($? == 1))

"$python" - $# <<'PYTHON'
import json, math, sys

here, arm = ([json.loads(line) for line in open(name)] for name in ("here.json", "arm.json"))
same, furthest = 0, 0.0
for ours, theirs in zip(here, arm):
    apart = max(map(math.dist, ours.pop("corners", []), theirs.pop("corners", [])), default=0)
    furthest = max(furthest, apart)
    if ours == theirs and apart <= 2:
        same += 1
    else:
        print(f"here:    {ours}\naarch64: {theirs}, corners {apart:.1f} px apart")
boards = sum(bool(answer["game"]) for answer in here)
print(f"{same}/{sys.argv[1]} photos read the same ({boards} show a board); corners at most {furthest:.1f} px apart")
sys.exit(same != int(sys.argv[1]) or not boards)
PYTHON
