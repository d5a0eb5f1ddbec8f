#!/bin/sh
# Double-click to install lifelab and start the course. Arguments go to run.py.

# The Mac's own python3 is too old, and Homebrew's and python.org's may not be on the PATH.
PATH="$PATH:/opt/homebrew/bin:/usr/local/bin"
# First the versions for which every package has a wheel, then any later one.
for python in $(seq -f python3.%g 15 -1 11) $(seq -f python3.%g 16 30) python3; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" "$(dirname "$0")/run.py" "$@"
    fi
done

echo "Install Python 3.11 or newer, then start this file again."
echo "Bitte Python 3.11 oder neuer installieren und diese Datei dann erneut starten."
echo "Установите Python 3.11 или новее и снова запустите этот файл."
echo "https://www.python.org/downloads/"
exit 1
