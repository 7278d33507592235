# shellcheck shell=bash disable=SC2154
# Shared by the checks that run in a Debian tree. Each sets $root to its folder.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

if [[ $EUID != 0 ]] || ! command -v debootstrap >/dev/null; then
    echo "This check needs root and debootstrap (apt install debootstrap debian-archive-keyring)." >&2
    exit 1
fi

# bootstrap SUITE [debootstrap's options]: unless it has been done
bootstrap() {
    [[ -e $root/usr/sbin/policy-rc.d ]] && return
    debootstrap --variant=minbase "${@:2}" "$1" "$root" >/dev/null
    mkdir -p "$root"/{usr/sbin,etc/dpkg/dpkg.cfg.d}
    printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d" # packages may start no service
    chmod +x "$root/usr/sbin/policy-rc.d"
    printf '%s\n' force-unsafe-io 'path-exclude=/usr/share/doc/*' >"$root/etc/dpkg/dpkg.cfg.d/quick"
    cp /etc/hosts "$root/etc/hosts"
}

inside() {
    chroot "$root" /usr/bin/env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 \
        DEBIAN_FRONTEND=noninteractive "$@"
}

# copy_checkout FOLDER: the working tree, less what git ignores
copy_checkout() {
    rm -rf "${root:?}$1"
    mkdir -p "$root$1"
    git -C "$checkout" ls-files -z --cached --others --exclude-standard |
        tar -C "$checkout" --null --ignore-failed-read -T - -cf - | tar -C "$root$1" -xf -
}
