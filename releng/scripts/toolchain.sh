# shellcheck shell=bash
# Finds or provides the tools of the build. Sourced by ./tspec, ./build and .ci/run, which set $root first.

java_release=25
maven_version=3.9.16
tools="${TSPEC_TOOLS:-${XDG_CACHE_HOME:-${HOME:-$root/.build}/.cache}/tspec}"

fail() {
    echo "tspec: $*" >&2
    exit 2
}

# Succeeds if $1 is the home of a JDK of the wanted release. Reads a file, because starting a JVM to ask is slow.
is_wanted_jdk() {
    [ -x "$1/bin/javac" ] && grep -qs "^JAVA_VERSION=\"${java_release}[.\"]" "$1/release"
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

# Exports JAVA_HOME.
find_jdk() {
    local candidate on_path=
    if command -v javac >/dev/null; then
        on_path=$(dirname "$(dirname "$(real_path "$(command -v javac)")")")
    fi
    for candidate in "${JAVA_HOME:-}" "$on_path" /usr/lib/jvm/* /opt/java/* "${HOME:-}"/.sdkman/candidates/java/* \
        /Library/Java/JavaVirtualMachines/*/Contents/Home "$tools/jdk/lib/jvm"; do
        if [ -n "$candidate" ] && is_wanted_jdk "$candidate"; then
            export JAVA_HOME=$candidate
            return
        fi
    done
    if command -v micromamba >/dev/null; then
        echo "tspec: installing JDK $java_release in $tools/jdk" >&2
        micromamba create --yes --quiet --prefix "$tools/jdk" --override-channels --channel conda-forge \
            "openjdk=$java_release" >&2 || true
    fi
    is_wanted_jdk "$tools/jdk/lib/jvm" || fail "install JDK $java_release, or point JAVA_HOME at one"
    export JAVA_HOME=$tools/jdk/lib/jvm
}

# Sets $maven to the pinned Maven, which any installed Maven can fetch by its coordinates.
find_maven() {
    maven=$tools/apache-maven-$maven_version/bin/mvn
    [ -x "$maven" ] && return
    command -v mvn >/dev/null || fail "install Maven, any version from 3.6.3 on (Debian: apt install maven)"
    echo "tspec: installing Maven $maven_version in $tools" >&2
    local download
    mkdir -p "$tools" || fail "cannot create $tools; point TSPEC_TOOLS at a folder that you can write to"
    download=$(mktemp -d "$tools/download.XXXXXX")
    mkdir "$download/.mvn" # Keeps Maven from taking the settings of a project further up.
    (cd "$download" && mvn --batch-mode --quiet org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy \
        "-Dartifact=org.apache.maven:apache-maven:$maven_version:tar.gz:bin" -DoutputDirectory=. >log 2>&1 &&
        tar -xzf apache-maven-*.tar.gz) || fail "could not fetch Maven $maven_version; see $download/log"
    [ -x "$maven" ] || mv "$download/apache-maven-$maven_version" "$tools/"
    rm -rf "$download"
}

require_c_compiler() {
    command -v "${CC:-cc}" >/dev/null || fail "install a C compiler for the example FMUs (Debian: apt install gcc)"
}

# Prints a checksum of the sources in the given places. Contents count, not dates, so any checkout is judged right.
digest() {
    (cd "$root" && find "$@" \( -name target -o -name tspec-out -o -name '.*' -o -name '*.fmu' -o -path '*/src/test' \
        -o -path '*/org.tspec.ui/engine' -o -path '*/org.tspec.ui/examples' \) -prune -o -type f -exec cksum {} + |
        LC_ALL=C sort | cksum)
}

# Prints a checksum of all that the command is built from.
source_digest() {
    local bundle bundles=()
    for bundle in "$root"/bundles/*; do
        case ${bundle##*/} in org.tspec.ui*) ;; *) bundles+=("bundles/${bundle##*/}") ;; esac
    done
    digest pom.xml dsl fmus releng/scripts releng/org.tspec.app "${bundles[@]}"
}

# Prints a checksum of all that the ready workbench is built from.
workbench_digest() {
    echo "$(source_digest) $(digest bundles/org.tspec.ui examples features releng/org.tspec.{eclipse,site,workbench})"
}

# Prints a checksum of all that the add-ons are built from.
addon_digest() {
    digest pom.xml addons
}
