#!/usr/bin/env bash
# Puts the shaded jar in place for ./tspec, records its start-up caches, and notes what it was built from.
# Maven runs this in the module's folder, with the JDK's home as the argument.
set -euo pipefail
java=$1/bin/java
target=$PWD/target

# Runs a small spec once, while the command and its worker record which classes they load.
record_caches() {
    echo "-XX:AOTMode=record \"-XX:AOTConfiguration=$target/worker.classes\"" >target/recording.options
    "$java" @jvm.options -XX:AOTCacheOutput=target/tspec.aot.new "-Dtspec.worker.options=$target/recording.options" \
        -cp "$target/tspec.jar" org.tspec.cli.Main run warm-up.tspec --jobs 1 --out target/warm-up &&
        "$java" --enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -XX:AOTMode=create \
            -XX:AOTConfiguration=target/worker.classes -XX:AOTCache=target/worker.aot -cp "$target/tspec.jar" &&
        echo "\"-XX:AOTCache=$target/worker.aot\"" >target/worker.options &&
        mv target/tspec.aot.new target/tspec.aot
}

rm -f target/source-digest
if ! cmp -s target/shaded.jar target/tspec.jar || [ ! -f target/tspec.aot ]; then
    rm -rf target/*.aot target/worker.* target/warm-up
    # Moved, not written over: a command that is running keeps the jar that it has open.
    cp target/shaded.jar target/tspec.jar.new
    mv target/tspec.jar.new target/tspec.jar
    # The caches only save time, so the command is complete without them.
    record_caches >target/warm-up.log 2>&1 || echo "[WARNING] No start-up cache was recorded; see $target/warm-up.log"
fi

(cd ../.. && ls releng/org.tspec.app/target/tspec.jar examples/*/*.fmu) >target/products
echo "${TSPEC_SOURCE_DIGEST:-built without ./build}" >target/source-digest
