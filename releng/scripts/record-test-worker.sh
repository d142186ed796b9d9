#!/usr/bin/env bash
# Writes the JVM options of the workers that the modules' tests start, with a start-up cache. Those are hundreds, and
# they start before the command's jar and its caches are built.
# Maven runs this in the module cosim, with the JDK's home and the module's class path as the arguments.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
# shellcheck source=releng/scripts/launch.sh
. "$root/releng/scripts/launch.sh"
JAVA_HOME=$1
IFS=: read -r -a entries <<<"$2"
folder=$PWD/target/test-worker

# The JVM rejects a cache if one of its jars has a new date.
fingerprint=$({
    cat "${BASH_SOURCE[0]}" "$JAVA_HOME/release"
    ls -d "$root"/bundles/*/pom.xml
    find "${entries[@]}" -type f -exec cksum {} + | LC_ALL=C sort
    for entry in "${entries[@]}"; do [ -d "$entry" ] || date -r "$entry"; done
} | cksum)
[ "$(cat "$folder/fingerprint" 2>/dev/null)" != "$fingerprint" ] || exit 0
rm -rf "$folder"
mkdir -p "$folder"

# Only classes from jars can go into a cache.
cached=
for index in "${!entries[@]}"; do
    entry=${entries[index]}
    if [ -d "$entry" ]; then
        "$JAVA_HOME/bin/jar" --create --no-compress --file "$folder/$index.jar" -C "$entry" .
        entry=$folder/$index.jar
    fi
    cached+=${cached:+:}$entry
done

# A class path may go on after the cached part. Workers also load the test agents of modules that are built later.
class_path=$cached
for pom in "$root"/bundles/*/pom.xml; do
    class_path+=:${pom%/*}/target/classes:${pom%/*}/target/test-classes
done
# A worker that lives for a second gains nothing from compiling all that its cache has seen in use.
printf -- '-cp "%s"\n-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining\n-XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages\n' \
    "$class_path" >"$folder/worker.options"

printf -- '-cp "%s" -XX:AOTMode=record "-XX:AOTConfiguration=%s"\n' "$cached" "$folder/worker.classes" \
    >"$folder/recording.options"
if "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "-Dtspec.worker.options=$folder/recording.options" \
    -cp "$cached:target/test-classes" org.tspec.cosim.WorkerWarmUp "$root/fmus/target/fmus" >"$folder/log" 2>&1 &&
    create_worker_cache "$cached" "$folder" >>"$folder/log" 2>&1; then
    echo "\"-XX:AOTCache=$folder/worker.aot\"" >>"$folder/worker.options"
    echo "$fingerprint" >"$folder/fingerprint"
else
    echo "[WARNING] The workers of the tests have no start-up cache; see $folder/log"
fi
