#!/usr/bin/env bash
# Compiles the models into target/fmus/<Name>.fmu and copies the example FMUs into ../examples.
# Usage: package-fmus.sh JAVA_HOME. The JDK supplies the zip tool; CC chooses the C compiler.
set -euo pipefail
export LC_ALL=C

if [ $# -ne 1 ] || [ ! -x "$1/bin/jar" ]; then
    echo "usage: package-fmus.sh JAVA_HOME (a JDK, with bin/jar)" >&2
    exit 2
fi
jar=$(cd "$1" && pwd)/bin/jar
cd "$(dirname "${BASH_SOURCE[0]}")"

read -r -a compile <<<"${CC:-cc}"
# Without fused multiply-adds, a model computes the same whether or not the processor has them.
compile+=(-std=c11 -O2 -ffp-contract=off -Wall -Wextra -fPIC -fvisibility=hidden -Ishim)

case $(uname -s) in
    Linux) platform=linux64 extension=so shared=-shared ;;
    Darwin) platform=darwin64 extension=dylib shared=-dynamiclib ;;
    *) echo "package-fmus.sh: FMUs can be built on Linux and macOS only" >&2; exit 1 ;;
esac

mkdir -p target/fmus target/fingerprints
# On the same file system as the results, so that moving them into place is atomic.
scratch=$(mktemp -d "$PWD/target/scratch.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

# Prints a checksum of everything that the FMU of the model file $1 is made from.
fingerprint() {
    {
        echo "${compile[*]} $platform"
        find package-fmus.sh shim "$(dirname "$1")" -type f -exec cksum {} + | sort
    } | cksum
}

# Compiles what all models share, once per run.
compile_shim() {
    local source
    if [ ! -d "$scratch/shim" ]; then
        mkdir -p "$scratch/shim/describe"
        for source in shim/*.c shim/describe/*.c; do
            "${compile[@]}" -c "$source" -o "$scratch/${source%.c}.o"
        done
    fi
}

# Writes $scratch/$1.fmu from the model file $2. A model with a documentation folder also ships its sources.
assemble() {
    local name=$1 source=$2
    local content=$scratch/$name object=$scratch/$name.o describe=$scratch/describe-$name documentation
    documentation=$(dirname "$source")/documentation

    compile_shim
    mkdir -p "$content/binaries/$platform"
    "${compile[@]}" -c "$source" -o "$object"
    # Linking in the folder keeps the scratch path out of the library, where macOS would record it.
    (cd "$content/binaries/$platform" &&
        "${compile[@]}" "$shared" "$object" "$scratch"/shim/*.o -lm -o "$name.$extension")
    "${compile[@]}" "$object" "$scratch"/shim/*.o "$scratch"/shim/describe/*.o -lm -o "$describe"

    if [ -d "$documentation" ]; then
        cp -R "$documentation" "$content/"
        mkdir "$content/sources"
        cp "$source" shim/*.[ch] "$content/sources/"
        (cd "$content/sources" && files=(*.c) && "$describe" "${files[@]}") >"$content/modelDescription.xml"
    else
        "$describe" >"$content/modelDescription.xml"
    fi
    (cd "$content" && "$jar" --create --no-manifest --date 2000-01-01T00:00:00Z --file "$content.fmu" ./*)
}

# Builds target/fmus/$1.fmu from the model file $2, unless it is up to date.
package() {
    local name=$1 source=$2
    local fmu=target/fmus/$name.fmu record=target/fingerprints/$name current
    current=$(fingerprint "$source")
    if [ -f "$fmu" ] && [ -f "$record" ] && [ "$(cat "$record")" = "$current" ]; then
        return
    fi
    assemble "$name" "$source"
    rm -f "$record"
    mv -f "$scratch/$name.fmu" "$fmu"
    echo "$current" >"$record"
    echo "Packaged $fmu"
}

# Copies the FMU named $1 into ../examples/$2, unless it is there already.
copy_to_example() {
    local fmu=target/fmus/$1.fmu folder=../examples/$2
    if ! cmp -s "$fmu" "$folder/$1.fmu"; then
        mkdir -p "$folder"
        cp "$fmu" "$scratch/copy.fmu"
        mv -f "$scratch/copy.fmu" "$folder/$1.fmu"
    fi
}

package Engine engine/engine.c
package Stateful testing/stateful.c
package Lag testing/lag.c
package Coupled testing/coupled.c
package Faulty testing/faulty.c
package Probe testing/probe.c
copy_to_example Engine engine
