# shellcheck shell=bash
# What the tspec of a checkout and the installed one share. It runs on bash 3.2, which macOS has.

java_release=25

fail() {
    echo "tspec: $*" >&2
    exit 2
}

# Prints the path of $1 with every symbolic link followed.
real_path() {
    local path=$1 link
    while link=$(readlink "$path"); do
        case $link in
            /*) path=$link ;;
            *) path=$(dirname "$path")/$link ;;
        esac
    done
    echo "$path"
}

# Prints the major version of the Java whose home is $1, if it is one. Reads a file, because starting a JVM is slow.
java_version() {
    if [ -x "$1/bin/java" ] && [ -r "$1/release" ]; then
        sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release"
    fi
}

# Exports as JAVA_HOME the first folder that the function $1 accepts, of: JAVA_HOME, the home of the program $2 on the
# PATH, the usual places, and the further arguments.
find_java_home() {
    local candidate on_path=
    if command -v "$2" >/dev/null; then
        on_path=$(dirname "$(dirname "$(real_path "$(command -v "$2")")")")
    fi
    for candidate in "${JAVA_HOME:-}" "$on_path" /usr/lib/jvm/* /opt/java/* "${HOME:-}"/.sdkman/candidates/java/* \
        {"${HOME:-}",}/Library/Java/JavaVirtualMachines/*/Contents/Home \
        {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home "${@:3}"; do
        if [ -n "$candidate" ] && "$1" "$candidate"; then
            export JAVA_HOME=$candidate
            return
        fi
    done
    return 1
}

# In the plain C locale Java cannot open a file with an accent in its name.
use_unicode_locale() {
    case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
}

# Turns what a worker with the class path $1 has recorded in $2/worker.classes into $2/worker.aot.
create_worker_cache() {
    "$JAVA_HOME/bin/java" --enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -XX:AOTMode=create \
        "-XX:AOTConfiguration=$2/worker.classes" "-XX:AOTCache=$2/worker.aot" -cp "$1"
}

# Records the start-up caches of the jar $1 in the folder $2, while the command and a worker run the spec $4.
# $3 is the file of JVM options. All paths are absolute. tspec.aot appears last, and only if all went well.
record_caches() {
    local java=$JAVA_HOME/bin/java jar=$1 caches=$2
    echo "-XX:AOTMode=record \"-XX:AOTConfiguration=$caches/worker.classes\"" >"$caches/recording.options"
    "$java" "@$3" -XX:AOTMode=record "-XX:AOTConfiguration=$caches/tspec.classes" \
        "-Dtspec.worker.options=$caches/recording.options" \
        -cp "$jar" org.tspec.cli.Main run "$4" --jobs 1 --out "$caches/warm-up" &&
        create_worker_cache "$jar" "$caches" &&
        "$java" "@$3" -XX:AOTMode=create "-XX:AOTConfiguration=$caches/tspec.classes" \
            "-XX:AOTCache=$caches/tspec.aot.new" -cp "$jar" &&
        rm -rf "$caches"/{tspec.classes,worker.classes,recording.options,warm-up} &&
        echo "\"-XX:AOTCache=$caches/worker.aot\"" >"$caches/worker.options" &&
        mv "$caches/tspec.aot.new" "$caches/tspec.aot"
}

# Replaces this shell by the command. Its arguments follow those of the launch: the jar, the file of JVM options, the
# folder that may have start-up caches, the folder of the add-ons, and that of the workbench.
launch() {
    local jar=$1 options=("@$2" "-Dtspec.workbench=$5") caches=$3 size
    if [ -f "$caches/tspec.aot" ]; then
        options+=("-XX:AOTCache=$caches/tspec.aot")
        if [ -f "$caches/worker.options" ]; then options+=("-Dtspec.worker.options=$caches/worker.options"); fi
    fi
    if [ -t 2 ] && [ "${TERM:-}" != dumb ]; then
        size=$(stty size <&2 2>/dev/null || echo "24 80")
        options+=("-Dtspec.terminal.columns=${size#* }")
    fi
    # In the environment, so that it also reaches the runs that the workbench launches.
    export TSPEC_ADDONS=${TSPEC_ADDONS:-$4}
    use_unicode_locale
    # shellcheck disable=SC2086 # TSPEC_JAVA_OPTIONS is a list of words.
    exec "$JAVA_HOME/bin/java" "${options[@]}" ${TSPEC_JAVA_OPTIONS:-} -cp "$jar" org.tspec.cli.Main "${@:6}"
}
