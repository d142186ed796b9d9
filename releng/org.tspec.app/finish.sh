#!/usr/bin/env bash
# Puts the shaded jar in place for ./tspec, records its start-up cache, and notes what it was built from.
# Maven runs this in the module's folder, with the JDK's home as the argument.
set -euo pipefail
java=$1/bin/java

rm -f target/source-digest
if ! cmp -s target/shaded.jar target/tspec.jar || [ ! -f target/tspec.aot ]; then
    rm -rf target/tspec.aot target/warm-up
    # Moved, not written over: a command that is running keeps the jar that it has open.
    cp target/shaded.jar target/tspec.jar.new
    mv target/tspec.jar.new target/tspec.jar
    # The cache only saves time, so the command is complete without it.
    if "$java" @jvm.options -XX:AOTCacheOutput=target/tspec.aot.new -cp "$PWD/target/tspec.jar" org.tspec.cli.Main \
        run warm-up.tspec --out target/warm-up >target/warm-up.log 2>&1 && [ -f target/tspec.aot.new ]; then
        mv target/tspec.aot.new target/tspec.aot
    else
        echo "[WARNING] No start-up cache was recorded; see $PWD/target/warm-up.log"
    fi
fi

(cd ../.. && ls releng/org.tspec.app/target/tspec.jar examples/*/*.fmu) >target/products
echo "${TSPEC_SOURCE_DIGEST:-built without ./build}" >target/source-digest
