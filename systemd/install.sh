#!/usr/bin/env bash
# Installs or upgrades the companion on 64-bit Raspberry Pi OS, Bookworm or Trixie.
# Neither that nor --uninstall touches the stored games or /etc/companion.toml.
set -euo pipefail
umask 022
export ORT_DISABLE_TELEMETRY=1 # Piper loads ONNX Runtime even to fetch a voice
here=$(cd "$(dirname "$0")" && pwd)
home=/opt/companion
data=/var/lib/companion
units=(companion.service companion-poweroff.path companion-poweroff.service)
groups=(video render input gpio audio)
had_desktop=$home/had-desktop
piper=$home/piper
voices=(en_US-ljspeech-medium no_NO-talesyntese-medium)

say() { printf '\n== %s\n' "$1"; }
fail() {
    echo "$1" >&2
    exit 1
}
booted() { [[ -d /run/systemd/system ]]; } # not so in a chroot or an image builder
on_a_pi() { grep -qs 'Raspberry Pi' /proc/device-tree/model; }
in_archive() { apt-cache show "$1" 2>/dev/null | grep '^Filename:' >/dev/null; }

check_system() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    [[ $release == bookworm || $release == trixie ]] ||
        fail "This needs Raspberry Pi OS Bookworm or Trixie, not ${release:-this system}."
    [[ $(getconf LONG_BIT) == 64 ]] || fail "This needs the 64-bit Raspberry Pi OS."
}

install_packages() {
    say "Installing packages"
    # pygame must be apt's: the one on PyPI cannot draw without a desktop. SDL loads EGL and Mesa unasked.
    local package packages=(systemd python3-{venv,numpy,pygame} libegl1 libgles2 libgl1 libgl1-mesa-dri gnubg grhino)
    packages+=(espeak-ng alsa-utils)
    apt-get update -q
    for package in python3-picamera2 python3-lgpio; do
        if on_a_pi || in_archive $package; then
            packages+=("$package")
        else
            echo "Going on without $package, which only Raspberry Pi's archive has."
        fi
    done
    DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${packages[@]}"
}

# Built beside the running release, which stays in use if anything here fails.
build_release() {
    say "Installing the companion"
    mkdir -p $home
    release=$(mktemp -d $home/release-XXXXXX)
    trap 'rm -rf "$release"' EXIT
    chmod 755 "$release"
    /usr/bin/python3 -m venv --system-site-packages "$release"
    # From a copy, so that root leaves no build files in the checkout.
    mkdir "$release/source"
    cp -r "$here"/../{pyproject.toml,README.md,LICENSE,companion,vision,hardware} "$release/source"
    "$release/bin/pip" install --quiet --prefer-binary "$release/source"
    rm -r "$release/source"
    PYGAME_HIDE_SUPPORT_PROMPT=1 "$release/bin/python" -I - <<'PYTHON'
import importlib.util, sys
import numpy, pygame

for module in (numpy, pygame):
    if not module.__file__.startswith("/usr/lib/python3"):
        sys.exit(f"{module.__file__} hides apt's {module.__name__}, which the camera and screen need. Remove it.")
if importlib.util.find_spec("picamera2"):
    import picamera2
PYTHON
    say "Trying it"
    "$release/bin/python" -I "$here/check_release.py" || fail "The new release does not run, so it is not installed."
    sync --file-system "$release"
    trap - EXIT
}

wants_piper() {
    local answer=n
    if [[ $1 == --piper ]]; then return 0; fi
    if [[ -z $1 && -t 0 && ! -d $piper ]]; then
        read -rp "Install Piper too? It speaks far more clearly than espeak-ng, and takes about 350 MB. [y/N] " answer || true
    fi
    [[ $answer == [yY]* ]]
}

# In a venv of its own: it is a separate program, under the GPL, and may bring a numpy that the camera cannot use.
# The companion speaks without it, so nothing here stops the installation.
install_piper() {
    local voice draft
    say "Installing Piper"
    if ! { /usr/bin/python3 -m venv $piper && $piper/bin/pip install --quiet --prefer-binary 'piper-tts>=1.3,<2' 'onnxruntime!=1.21.0'; }; then
        echo "Going on without Piper."
        return
    fi
    for voice in "${voices[@]}"; do
        [[ ! -e $piper/$voice.onnx ]] || continue
        draft=$(mktemp -d $piper/draft-XXXXXX) # half a voice must not be taken for a whole one
        if $piper/bin/python -m piper.download_voices --download-dir "$draft" "$voice"; then
            mv "$draft/$voice.onnx.json" "$draft/$voice.onnx" $piper
        else
            echo "Going on without the voice $voice: espeak-ng speaks in its place."
        fi
        rm -rf "$draft"
    done
}

switch_release() {
    local old
    ln -sfn "$release" $home/next
    mv -T $home/next $home/current
    for old in "$home"/release-*; do
        [[ $old == "$release" ]] || rm -rf "$old"
    done
}

add_user() {
    local group
    id companion >/dev/null 2>&1 || useradd --system --user-group --home-dir $data --shell /usr/sbin/nologin companion
    for group in "${groups[@]}"; do
        groupadd --system --force "$group" # a missing group would stop the unit
        usermod --append --groups "$group" companion
    done
    mkdir -p $data
    chown -R companion: $data
}

add_service() {
    say "Installing the service"
    [[ -e /etc/companion.toml ]] || install -m 644 "$here/companion.toml" /etc/companion.toml
    install -m 755 "$here/command.sh" /usr/local/bin/companion
    install -m 644 "${units[@]/#/$here/}" /etc/systemd/system
    systemctl enable companion.service
    if [[ -L /etc/systemd/system/display-manager.service && $(systemctl get-default) == graphical.target ]]; then
        touch $had_desktop
        systemctl set-default multi-user.target
        echo "The Pi will now start the companion in place of the desktop. Uninstalling brings the desktop back."
    fi
}

start() {
    if booted; then systemctl daemon-reload; fi
    # Starting now would close the desktop, and with it the window that this runs in.
    if ! booted || systemctl is-active --quiet display-manager.service; then
        say "Installed. The companion starts at the next boot: sudo reboot"
    elif systemctl restart companion.service; then
        say "Installed and running."
    else
        fail "Installed, but it did not start. To see why: companion doctor; journalctl -u companion -n 30"
    fi
}

stop() {
    if booted && [[ -e /etc/systemd/system/companion.service ]]; then
        systemctl stop companion.service companion-poweroff.path
    fi
}

uninstall() {
    stop
    if [[ -e /etc/systemd/system/companion.service ]]; then systemctl disable companion.service; fi
    if [[ -e $had_desktop ]]; then systemctl set-default graphical.target; fi
    rm -rf $home /run/companion /usr/local/bin/companion "${units[@]/#//etc/systemd/system/}"
    if [[ -d $data ]]; then chown -R root: $data; fi # or a later user with the same number would own them
    if id companion >/dev/null 2>&1; then userdel companion; fi
    if booted; then
        systemctl daemon-reload
        systemctl is-active --quiet display-manager.service || systemctl start getty@tty1.service
    fi
    say "Uninstalled. Your games in $data, /etc/companion.toml and apt's packages are kept."
}

if [[ ! $* =~ ^(|--piper|--no-piper|--uninstall)$ ]]; then
    echo "Usage: sudo $0 [--piper | --no-piper | --uninstall]" >&2
    exit 2
fi
[[ $EUID == 0 ]] || fail "Run this with sudo."
if [[ $* == --uninstall ]]; then
    uninstall
else
    check_system
    with_piper=false
    if wants_piper "$*"; then with_piper=true; fi # asked first, so that the rest needs nobody
    install_packages
    build_release
    if $with_piper; then install_piper; fi
    stop
    add_user
    switch_release
    add_service
    start
fi
