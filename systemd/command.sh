#!/usr/bin/env bash
# Installed as /usr/local/bin/companion. Commands that use the stored games or the devices run as the
# service's user, so that they see the same games and leave no file that the service cannot write.
set -euo pipefail
program=/opt/companion/current/bin/companion

case ${1:-} in
play | dice | serve | doctor | games | export | import | review | players | puzzles) ;;
*) exec "$program" "$@" ;;
esac
[[ $EUID == 0 ]] || exec sudo "$0" "$@"

as_service=(runuser -u companion --)
if [[ $1 =~ ^(play|dice|doctor)$ ]] && ! "${as_service[@]}" test -w .; then
    cd /var/lib/companion # lgpio makes a pipe in the working directory
fi
exec "${as_service[@]}" env COMPANION_DATA=/var/lib/companion "$program" "$@"
