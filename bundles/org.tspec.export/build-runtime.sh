#!/usr/bin/env bash
# Compiles the runtime of tester FMUs for this machine and for Windows. Equal sources and compilers give equal bytes.
# Usage: build-runtime.sh FOLDER. The folder gets the sources and binaries as an FMI 3 archive has them, and files.txt.
# CC chooses the C compiler, and WINDOWS_CC the one for Windows.
set -euo pipefail
export LC_ALL=C

if [ $# -ne 1 ]; then
    echo "usage: build-runtime.sh FOLDER" >&2
    exit 2
fi
mkdir -p "$1"
result=$(cd "$1" && pwd)
cd "$(dirname "${BASH_SOURCE[0]}")"

read -r -a native <<<"${CC:-cc}"
read -r -a windows <<<"${WINDOWS_CC:-x86_64-w64-mingw32-gcc}"
# Without fused multiply-adds, the runtime rounds as Java does.
options=(-std=c11 -O2 -ffp-contract=off -Wall -Wextra -Wpedantic)

case $(uname -s) in
    Linux) system=linux extension=so linking=(-shared -s) ;;
    Darwin) system=darwin extension=dylib linking=(-dynamiclib) ;;
    *) echo "build-runtime.sh: the runtime can be built on Linux and macOS only" >&2; exit 1 ;;
esac
platform=$(uname -m | sed s/arm64/aarch64/)-$system

if ! windows_version=$("${windows[@]}" --version 2>/dev/null); then
    echo "build-runtime.sh: tester FMUs will not run on Windows without ${windows[0]}" \
        "(Debian: apt install gcc-mingw-w64-x86-64-win32)" >&2
    [ "${TSPEC_REQUIRE_TOOLS:-}" != true ] || exit 1
fi

mkdir -p target
record=target/runtime.fingerprint
current=$({
    echo "$result $platform ${native[*]} ${windows[*]} $windows_version"
    "${native[@]}" --version
    cksum build-runtime.sh src/main/c/*
} | cksum)
if [ -f "$result/files.txt" ] && [ -f "$record" ] && [ "$(cat "$record")" = "$current" ]; then
    exit 0
fi
rm -rf "$record" "$result"/{files.txt,sources,binaries}
mkdir -p "$result/sources"
cp src/main/c/*.[ch] "$result/sources/"

# Runs the compiler after $1 in the folder of the platform $1, which keeps this machine's paths out of the library.
compile() {
    mkdir -p "$result/binaries/$1"
    (cd "$result/binaries/$1" && "${@:2}" "${options[@]}" ../../sources/*.c -lm)
}

compile "$platform" "${native[@]}" "${linking[@]}" -fPIC -DTSPEC_PREBUILT -o "tspec_runtime.$extension"
if [ -n "$windows_version" ]; then
    compile x86_64-windows "${windows[@]}" -shared -s -static-libgcc -Wl,--no-insert-timestamp -o tspec_runtime.dll
fi
(cd "$result" && find binaries sources -type f | sort >files.txt)
echo "$current" >"$record"
