#!/usr/bin/env bash
# Compiles the models into target/fmus/<Name>.fmu and copies the example FMUs into ../examples.
# Usage: package-fmus.sh JAVA_HOME [zoo [LOOP]]. The JDK supplies the zip tool; CC chooses the C compiler.
# With "zoo" it builds the loops of the benchmarks instead, or only LOOP, such as Tank or tank. A loop that has a
# file name_parts.tspec also gives <Name>Controller.fmu, <Name>Plant.fmu and <Name>Sensor.fmu.
# Where mingw-w64 is on the PATH, the example FMUs get a library for Windows too.
set -euo pipefail
export LC_ALL=C

if [ $# -lt 1 ] || [ ! -x "$1/bin/jar" ]; then
    echo "usage: package-fmus.sh JAVA_HOME [zoo [LOOP]] (a JDK, with bin/jar)" >&2
    exit 2
fi
jar=$(cd "$1" && pwd)/bin/jar
cd "$(dirname "${BASH_SOURCE[0]}")"

read -r -a compile <<<"${CC:-cc}"
# Without fused multiply-adds, a model computes the same whether or not the processor has them.
flags=(-std=c11 -O2 -ffp-contract=off -Wall -Wextra -Ishim)
compile+=("${flags[@]}" -fPIC -fvisibility=hidden)
mingw=$(command -v x86_64-w64-mingw32-gcc || true)

case $(uname -s) in
    Linux) system=linux extension=so shared=-shared ;;
    Darwin) system=darwin extension=dylib shared=-dynamiclib ;;
    *) echo "package-fmus.sh: FMUs can be built on Linux and macOS only" >&2; exit 1 ;;
esac
# The part of a loop of the zoo that is being built, if any.
part=
architecture=$(uname -m | sed s/arm64/aarch64/)

mkdir -p target/fmus target/fingerprints
# On the same file system as the results, so that moving them into place is atomic.
scratch=$(mktemp -d "$PWD/target/scratch.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

# Prints a checksum of everything that the FMU of the model file $1, with the further files after it, is made from.
fingerprint() {
    {
        echo "${compile[*]} $architecture $system $mingw"
        find package-fmus.sh shim "$@" -type f -exec cksum {} + | sort
        find "$(dirname "$1")" -path '*/documentation/*' -type f -exec cksum {} + | sort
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

# Writes the Windows library $1 in FMI version $2 from the C files in the folder $3.
cross_compile() {
    local source
    if [ ! -d "$scratch/windows/shim" ]; then
        mkdir -p "$scratch/windows/shim"
        for source in shim/*.c; do
            "$mingw" "${flags[@]}" -c "$source" -o "$scratch/windows/${source%.c}.o"
        done
    fi
    mkdir -p "$(dirname "$1")"
    # It needs no DLL but those of Windows. Neither the time nor the path, by way of the base address, gets into it.
    "$mingw" "${flags[@]}" -shared -static -s -Wl,--no-insert-timestamp,--disable-auto-image-base \
        "$3"/*.c "$scratch"/windows/shim/{guid,instance,"fmi$2"*}.o -o "$1"
}

# Prints the FMI 3 build description of the model $1, whose C files are the other arguments.
describe_build() {
    printf '<?xml version="1.0" encoding="UTF-8"?>\n<fmiBuildDescription fmiVersion="3.0">\n'
    printf '  <BuildConfiguration modelIdentifier="%s">\n    <SourceFileSet language="C11">\n' "$1"
    printf '      <SourceFile name="%s"/>\n' "${@:2}"
    printf '    </SourceFileSet>\n  </BuildConfiguration>\n</fmiBuildDescription>\n'
}

# Writes $scratch/$1.fmu from the model file $2, in FMI version $3. Further C files and headers follow.
# A model with a documentation folder is an example: it also ships its sources, and a library for Windows.
assemble() {
    local name=$1 source=$2 version=$3 platform=${system}64 windows=win64 identifier
    local shim=("$scratch"/shim/{guid,instance}.o)
    if [ "$version" = 3 ]; then
        platform=$architecture-$system windows=x86_64-windows
    fi
    local content=$scratch/$name object=$scratch/$name.o describe=$scratch/describe-$name documentation
    documentation=$(dirname "$source")/documentation

    compile_shim
    mkdir -p "$content/binaries/$platform"
    mkdir "$content-sources"
    cp "$source" "${@:4}" "$content-sources/"
    "${compile[@]}" ${part:+"-DPART=$part"} -r -nostdlib "$content-sources"/*.c -o "$object"
    "${compile[@]}" "$object" "${shim[@]}" "$scratch"/shim/describe/*.o -lm -o "$describe"
    identifier=$("$describe" "$version" | sed -n 's/.*modelIdentifier="\([^"]*\)".*/\1/p')
    # Linking in the folder keeps the scratch path out of the library, where macOS would record it.
    (cd "$content/binaries/$platform" &&
        "${compile[@]}" "$shared" "$object" "${shim[@]}" "$scratch/shim/fmi$version"*.o -lm -o "$identifier.$extension")

    if [ -d "$documentation" ]; then
        if [ -n "$mingw" ]; then
            cross_compile "$content/binaries/$windows/$identifier.dll" "$version" "$content-sources"
        fi
        cp -R "$documentation" "$content/"
        mkdir "$content/sources"
        cp "$content-sources"/* shim/{export.h,model.h,guid.?,instance.?} "shim/fmi$version"* "$content/sources/"
        (cd "$content/sources" && files=(*.c) && "$describe" "$version" "${files[@]}") >"$content/modelDescription.xml"
        if [ "$version" = 3 ]; then
            (cd "$content/sources" && describe_build "$identifier" *.c >buildDescription.xml)
        fi
    else
        "$describe" "$version" >"$content/modelDescription.xml"
    fi
    (cd "$content" && "$jar" --create --no-manifest --date 2000-01-01T00:00:00Z --file "$content.fmu" ./*)
}

# Builds target/fmus/$1.fmu from the model file $2, unless it is up to date. $3 is the FMI version: 2 (default) or 3.
# The model's further C files and headers follow.
package() {
    local name=$1 source=$2 version=${3:-2}
    local fmu=target/fmus/$name.fmu record=target/fingerprints/$name current
    current=$(fingerprint "$source" "${@:4}")
    if [ -f "$fmu" ] && [ -f "$record" ] && [ "$(cat "$record")" = "$current" ]; then
        return
    fi
    assemble "$name" "$source" "$version" "${@:4}"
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

if [ "${2:-}" = zoo ]; then
    found=
    for source in zoo/*/*.c; do
        loop=$(sed -n 's/.*fmu loop = "\(.*\)\.fmu".*/\1/p' "${source%.c}.tspec")
        if [ "${3:-$loop}" = "$loop" ] || [ "$3.c" = "${source##*/}" ]; then
            found=yes
            for part in "" Controller Plant Sensor; do
                if [ -z "$part" ] || [ -f "${source%.c}_parts.tspec" ]; then
                    package "$loop$part" "$source" 2 zoo/parts.h
                fi
            done
        fi
    done
    if [ -z "$found" ]; then
        echo "package-fmus.sh: the zoo has no loop '$3'" >&2
        exit 2
    fi
    exit
fi

package Engine engine/engine.c
package CruiseControl cruise/controller/cruise_control.c
package Car cruise/car/car.c
package Aircraft aircraft/aircraft.c
package Airframe drone/airframe/airframe.c 2 drone/crazyflie.h
package Autopilot drone/autopilot/autopilot.c 3 drone/crazyflie.h drone/autopilot/{cascade,kalman}.[ch]
package ChasingCars chasing-cars/chasing_cars.c
package Transmission transmission/transmission.c 2 common/lookup.h
package FuelControl fuel-control/fuel_control.c 2 common/lookup.h
package EgoCar highway/ego/ego.c 2 highway/drive.h
package TesterCar highway/tester/tester.c 2 highway/drive.h
package Controller servo/controller/controller.c
package Plant servo/plant/plant.c
package Sensor servo/sensor/sensor.c
package Stateful testing/stateful.c
package Lag testing/lag.c
package Lag3 testing/lag.c 3
package Faulty3 testing/faulty.c 3
package Coupled testing/coupled.c
package Faulty testing/faulty.c
package Probe testing/probe.c
package Brittle testing/brittle.c
package Unseeded testing/unseeded.c
package Deferred testing/deferred.c
package Verbose testing/verbose.c
package Verbose3 testing/verbose.c 3
copy_to_example CruiseControl cruise
copy_to_example Car cruise
copy_to_example Engine engine
copy_to_example Engine forecast
copy_to_example Aircraft aircraft
copy_to_example Airframe drone
copy_to_example Autopilot drone
copy_to_example ChasingCars chasing-cars
copy_to_example Transmission transmission
copy_to_example FuelControl fuel-control
copy_to_example EgoCar highway
copy_to_example TesterCar highway
copy_to_example Controller servo
copy_to_example Plant servo
copy_to_example Sensor servo
