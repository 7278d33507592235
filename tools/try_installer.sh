#!/usr/bin/env bash
# Runs the installer in a fresh Debian tree: install, failed upgrade, upgrade on a desktop, uninstall.
# Usage, as root with debootstrap installed: tools/try_installer.sh [bookworm|trixie] [FOLDER]
# Nothing is booted there, so the service is enabled and verified but never started.
# shellcheck source=tools/chroot.sh
source "$(dirname "$0")/chroot.sh"
suite=${1:-bookworm}
root=${2:-/tmp/companion-installer-$suite}

holds() {
    "${@:2}" || {
        echo "FAILED: $1; see $root/log" >&2
        exit 1
    }
    echo "ok: $1"
}
installer() {
    inside ${PIP_CERT:+PIP_CERT=/etc/pip-certificates} /opt/checkout/systemd/install.sh "$@" </dev/null >>"$root/log" 2>&1
}
refused() { ! "$@"; }
says() { "${@:2}" | grep -- "$1" >/dev/null; }
keepsakes() { (cd "$root" && find var/lib/companion etc/companion.toml -type f -exec cksum {} + | sort); }

bootstrap "$suite"
if [[ -n ${PIP_CERT:-} ]]; then cp "$PIP_CERT" "$root/etc/pip-certificates"; fi
copy_checkout /opt/checkout
rm -rf "$root"/{log,var/lib/companion,etc/companion.toml,etc/systemd/system/display-manager.service}

holds "installs on Lite" installer
holds "the service is enabled" says enabled inside systemctl is-enabled companion.service
holds "the units are valid" inside systemd-analyze verify --man=no companion.service companion-poweroff.{path,service}
holds "the user may use the devices" says 'video.*gpio' inside id companion
holds "the demo runs" says '"illegal"' inside SDL_VIDEODRIVER=dummy companion demo reversi --fast --json
holds "gnubg answers" says '8/5 6/5' inside companion hint backgammon 4HPwATDgc/ABMA 31
echo f5d6c3 >"$root/tmp/game.txt"
holds "a game is stored" says '"moves": 3' inside companion import /tmp/game.txt --json
holds "the service owns what is stored" test -z "$(inside find /var/lib/companion ! -user companion)"
echo 'buzzer = "none"' >>"$root/etc/companion.toml"
before=$(keepsakes)

echo 'import a_missing_module' >>"$root/opt/checkout/companion/__init__.py"
holds "a broken upgrade is refused" refused installer
holds "the old release still runs" says usage inside companion --help

copy_checkout /opt/checkout
echo 'UPGRADED = True' >>"$root/opt/checkout/companion/__init__.py"
ln -s /lib/systemd/system/lightdm.service "$root/etc/systemd/system/display-manager.service"
inside systemctl --quiet set-default graphical.target
holds "upgrades on a desktop" installer
holds "the new release is in use" inside /opt/companion/current/bin/python -I -c 'from companion import UPGRADED'
holds "one release is left" test "$(find "$root/opt/companion" -maxdepth 1 -name 'release-*' | wc -l)" = 1
holds "it boots to the companion" says multi-user inside systemctl get-default
holds "games and config are untouched" test "$(keepsakes)" = "$before"

holds "uninstalls" installer --uninstall
holds "uninstalls twice" installer --uninstall
holds "the desktop is back" says graphical inside systemctl get-default
holds "nothing is left" test -z "$(inside find /opt /etc/systemd /usr/local -path /opt/checkout -prune -o -name 'companion*' -print)"
holds "the user is gone" refused inside getent passwd companion
holds "games and config are kept" test "$(keepsakes)" = "$before"

holds "installs again" installer
holds "the game is still there" says '"moves": 3' inside companion games --json
holds "uninstalls again" installer --uninstall
