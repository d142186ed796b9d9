#!/usr/bin/env bash
# Exports the model Name of the file Name.mo as OUT_FOLDER/Name.fmu, for FMI 2 co-simulation or model exchange.
# Usage: export-modelica.sh FILE.mo OUT_FOLDER [cs | me]. It needs OpenModelica's omc on the PATH, with the C compiler
# that omc was built to call. For conda-forge's omcompiler, put the environment's whole bin folder on the PATH.
set -euo pipefail

if [ $# -lt 2 ] || [ ! -f "$1" ]; then
    echo "usage: export-modelica.sh FILE.mo OUT_FOLDER [cs | me]" >&2
    exit 2
fi
if ! command -v omc >/dev/null; then
    echo "export-modelica.sh: omc is not on the PATH" >&2
    exit 1
fi
name=$(basename "$1" .mo)

# omc leaves many files in the folder where it runs.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$1" "$scratch/$name.mo"
cat >"$scratch/export.mos" <<MOS
loadFile("$name.mo"); getErrorString();
buildModelFMU($name, version = "2.0", fmuType = "${3:-cs}", platforms = {"static"}); getErrorString();
MOS

# omc can succeed without having built anything.
if ! (cd "$scratch" && omc export.mos >export.log 2>&1) || [ ! -f "$scratch/$name.fmu" ]; then
    cat "$scratch/export.log" >&2
    echo "export-modelica.sh: omc did not export $name" >&2
    exit 1
fi
mkdir -p "$2"
mv -f "$scratch/$name.fmu" "$2/$name.fmu"
echo "Exported $2/$name.fmu"
