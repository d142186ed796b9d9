#!/usr/bin/env python3
"""Runs the tests of this campaign with FMPy, and prints the verdicts of their tester FMUs.

Exits with 0 if all passed, 1 if one failed or is undecided, 2 for bad arguments, and 3 if one could not run.
A test that the export could not complete counts as one that could not run.
"""

import argparse
import hashlib
import json
import math
import re
import subprocess
import sys
import tempfile
import zipfile
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

CAMPAIGN = Path(__file__).resolve().parent
VERDICTS = {1: "passed", 0: "failed", -1: "undecided"}
MOST_INITIAL_PASSES = 1000
SETTLED = 1e-12


class Refusal(Exception):
    """A reason not to run, in words for the user."""


def read_json(path):
    try:
        return json.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as failure:
        raise Refusal(f"cannot read {path}: {failure}") from None


class Part:
    """One FMU instance, of any FMI version. A variable is addressed by its name and its element."""

    def __init__(self, wiring, fmu, folder):
        import fmpy
        from fmpy.simulation import instantiate_fmu

        self.name, self.stride, self.starts = wiring["name"], wiring["stride"], wiring["start"]
        # The tester and the injectors answer within a step, so they are read in its middle.
        self.instant = wiring["role"] != "system"
        description = fmpy.read_model_description(str(fmu), validate=False)
        if description.coSimulation is None:
            raise Refusal(f"{fmu} is not a co-simulation FMU")
        self.file, self.major = fmu, int(description.fmiVersion[0])
        self.variables = {variable.name: variable for variable in description.modelVariables}
        for variable in description.modelVariables:
            self.variables.update({alias.name: variable for alias in getattr(variable, "aliases", [])})
        self.fmu = instantiate_fmu(fmpy.extract(str(fmu), str(folder)), description, "CoSimulation")
        self.links = []  # those that end here
        self.sources = set()  # the outputs at which links start
        self.inputs, self.computed, self.due = {}, {}, {}
        self.arrays = {}  # what each array holds, as FMI forbids to get after a set within a step
        self.rows_ahead = 0

    def find(self, name):
        variable = self.variables.get(name) or self.variables.get(re.sub(r"\[[\d,]+\]$", "", name))
        if variable is None:
            raise Refusal(f"{self.file} has no variable '{name}'")
        enumeration = "Int64" if self.major == 3 else "Integer"
        return variable, enumeration if variable.type == "Enumeration" else variable.type

    def get_all(self, variable, kind):
        getter, references = getattr(self.fmu, "get" + kind), [variable.valueReference]
        if self.major == 3 and variable.shape:
            return list(getter(references, math.prod(variable.shape)))
        return list(getter(references))

    def get(self, name, element=0):
        return float(self.get_all(*self.find(name))[element])

    def elements(self, variable, kind):
        if self.major < 3 or not variable.shape:
            return [None]
        if variable.valueReference not in self.arrays:
            self.arrays[variable.valueReference] = self.get_all(variable, kind)
        return self.arrays[variable.valueReference]

    def set(self, name, element, value):
        variable, kind = self.find(name)
        if kind == "Boolean":
            value = float(value) != 0
        elif kind in ("Real", "Float32", "Float64"):
            value = float(value)
        elif kind == "Binary":
            value = bytes.fromhex(value)
        elif kind != "String":
            value = round(value)
        values = self.elements(variable, kind)
        values[element] = value
        getattr(self.fmu, "set" + kind)([variable.valueReference], values)

    def set_starts(self, of_inputs):
        for start in self.starts:
            if start["input"] == of_inputs:
                self.set(start["variable"], start["element"], start["value"])

    def enter_initialization(self, start_time, stop_time):
        if self.major == 2:
            self.fmu.setupExperiment(startTime=start_time, stopTime=stop_time)
        self.set_starts(False)
        if self.major == 2:
            self.fmu.enterInitializationMode()
        elif self.major == 3:
            self.fmu.enterInitializationMode(startTime=start_time, stopTime=stop_time)
        self.set_starts(True)
        for link in self.links:
            self.elements(*self.find(link.input[0]))

    def exit_initialization(self, start_time, stop_time):
        if self.major == 1:
            self.fmu.initialize(tStart=start_time, stopTime=stop_time)
        else:
            self.fmu.exitInitializationMode()
        self.read()
        self.due = self.computed

    def write(self):
        for (name, element), value in self.inputs.items():
            self.set(name, element, value)

    def read(self, sources=None):
        self.computed = {key: self.get(*key) for key in (self.sources if sources is None else sources)}

    def step(self, start, size):
        answer = self.fmu.doStep(start, size)
        if self.major == 3 and any(getattr(flag, "value", flag) for flag in answer[1:3]):
            raise Refusal(f"{self.name} ended the simulation at {start} s")


class Link:
    def __init__(self, wiring, parts):
        self.source, self.target = parts[wiring["from"]["part"]], parts[wiring["to"]["part"]]
        self.output = wiring["from"]["variable"], wiring["from"]["element"]
        self.input = wiring["to"]["variable"], wiring["to"]["element"]
        self.gain, self.offset = float(wiring["gain"]), float(wiring["offset"])
        self.mapping = dict(wiring["mapping"])
        self.prompt, self.initial = wiring["prompt"], wiring["initial"]
        self.source.sources.add(self.output)
        self.target.links.append(self)

    def carry(self, outputs):
        value = self.mapping.get(outputs[self.output], outputs[self.output])
        self.target.inputs[self.input] = value if (self.gain, self.offset) == (1, 0) else self.gain * value + self.offset


class Master:
    """Steps the parts of one test as TSpec does."""

    def __init__(self, wiring, fmus, folder):
        self.rows, self.start = wiring["rows"], Fraction(wiring["startNanos"], 10**9)
        self.step = Fraction(wiring["stepNumerator"], wiring["stepDenominator"])
        self.jacobi = wiring["coupling"] == "jacobi"
        if wiring.get("algebraicLoop"):
            raise Refusal("the system has an algebraic loop, which this script cannot solve")
        self.parts = [Part(part, fmus(part["fmu"]), folder / str(index)) for index, part in enumerate(wiring["parts"])]
        by_name = {part.name: part for part in self.parts}
        self.links = [Link(link, by_name) for link in wiring["links"]]

    def seconds(self, rows):
        return rows * self.step.numerator / self.step.denominator

    def clock(self, row):
        return float(self.start + row * self.step) if self.start else self.seconds(row)

    def stop_time(self, part):
        last_row = self.rows - 1 if part is self.parts[0] else max(0, self.rows - 2)
        start = last_row // part.stride * part.stride
        half = self.seconds(part.stride) / 2
        return max(self.clock(start + part.stride), self.clock(start) + 2 * half, self.clock(start) + half + half)

    def exchange_initial_values(self):
        """One pass along the links. Returns whether it changed an input."""
        changed = False
        for part in self.parts:
            before = dict(part.inputs)
            ready = [link for link in part.links if link.initial and link.output in link.source.computed]
            for link in ready:
                link.carry(link.source.computed)
            changed |= any(
                key not in before or not math.isclose(value, before[key], rel_tol=SETTLED, abs_tol=SETTLED)
                for key, value in part.inputs.items()
            )
            part.write()
            if ready or not part.instant or part is self.parts[0]:
                part.read({link.output for link in self.links if link.source is part and link.initial})
        return changed

    def initialize(self):
        self.parts[0].set("exactTiming", 0, True)
        for part in self.parts:
            part.enter_initialization(self.clock(0), self.stop_time(part))
        self.exchange_initial_values()
        if all(self.exchange_initial_values() for _ in range(MOST_INITIAL_PASSES)):
            raise Refusal("the initial values do not settle")
        for part in self.parts:
            part.exit_initialization(self.clock(0), self.stop_time(part))

    def take_inputs(self, part, row):
        for link in part.links:
            link.carry(link.source.computed if link.prompt else link.source.due)
        if part.instant:
            part.write()
            half = self.seconds(1) / 2
            part.step(self.clock(row), half)
            part.read()
            part.due = part.computed
            part.step(self.clock(row) + half, half)

    def advance(self, part, row):
        if part.instant:
            return
        if part.rows_ahead == 0:
            part.write()
            part.step(self.clock(row), self.seconds(part.stride))
            part.read()
            part.rows_ahead = part.stride
        part.rows_ahead -= 1
        if part.rows_ahead == 0:
            part.due = part.computed

    def run(self):
        self.initialize()
        tester = self.parts[0]
        for row in range(self.rows - 1):
            if self.jacobi:
                for part in self.parts:
                    self.take_inputs(part, row)
            for part in self.parts:
                if not self.jacobi:
                    self.take_inputs(part, row)
                self.advance(part, row)
        self.take_inputs(tester, self.rows - 1)
        result = {"verdict": VERDICTS[int(tester.get("verdict"))], "robustness": repr(tester.get("robustness"))}
        for part in self.parts:
            part.fmu.terminate()
            part.fmu.freeInstance()
        return result


def models_of(test):
    """The paths in the campaign of the models that a test runs."""
    parts = read_json(CAMPAIGN / test["wiring"])["parts"]
    return {part["fmu"][len("../../") :] for part in parts if part["role"] == "system"}


def chosen_models(paths, replacements):
    """For each of those paths, the file to use."""
    models = {}
    for replacement in replacements:
        old, new = replacement.split("=", 1) if "=" in replacement and not Path(replacement).exists() else ("", replacement)
        matches = [path for path in paths if (old or Path(new).name) in (path, Path(path).name, Path(path).stem)]
        if not matches and not old and len(paths) == 1:
            matches = paths
        if not matches:
            names = ", ".join(Path(path).name for path in paths)
            raise Refusal(f"--fmu {replacement} names no model of these tests; write OLD=NEW, where OLD is one of {names}")
        if matches[0] in models:
            raise Refusal(f"--fmu replaces {Path(matches[0]).name} twice; remove one")
        models[matches[0]] = Path(new).resolve()
    for path in paths:
        file = models.setdefault(path, CAMPAIGN / path)
        if not file.is_file():
            raise Refusal(f"{file} is missing; put the model there, or give it with --fmu {Path(path).name}=FILE")
    return models


def refuse_unused_ssp(manifest, models):
    """Only TSpec reads an SSP in fmus/. Unless its FMUs were replaced too, the tests here would run the old ones."""

    def changed(model):
        file = models.get(model["file"], CAMPAIGN / model["file"])
        return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() != model["sha256"]

    ssps = [model["file"] for model in manifest["fmus"] if model["file"].lower().endswith(".ssp") and changed(model)]
    copies = [model for model in manifest["fmus"] if model["fromSsp"]]
    others = [model for model in manifest["fmus"] if model["file"] in models]
    if ssps and not any(map(changed, copies or others)):
        raise Refusal(f"{ssps[0]} has changed, but this script runs the FMUs beside it; replace those too, or give --fmu")


def enumerations_of(fmu):
    """The numbers of the items of each enumeration, by the variable's name. This needs no FMPy, as --ssps needs none."""
    try:
        with zipfile.ZipFile(fmu) as archive:
            root = ElementTree.fromstring(archive.read("modelDescription.xml"))
        types = {
            kind.get("name"): {item.get("name"): int(item.get("value", place)) for place, item in enumerate(kind.iter("Item"), 1)}
            for kind in root.iterfind("TypeDefinitions/*")
        }
    except (OSError, KeyError, ValueError, zipfile.BadZipFile, ElementTree.ParseError) as failure:
        raise Refusal(f"cannot read the model description of {fmu}: {failure}") from None
    return {
        named.get("name"): types.get(enumeration.get("declaredType"), {})
        for variable in root.iterfind("ModelVariables/*")
        for enumeration in variable.iter("Enumeration")
        for named in (variable, *variable.iter("Alias"))
    }


def refuse_other_items(tests, models):
    """The testers and the start values hold the numbers of the items, so these must still mean the same."""
    found = {}
    for part in (part for test in tests for part in read_json(CAMPAIGN / test["wiring"])["parts"]):
        for variable, items in part.get("enumerations", {}).items():
            file = models[part["fmu"][len("../../") :]]
            known = found[file] = found[file] if file in found else enumerations_of(file)
            now = known.get(variable) or known.get(re.sub(r"\[[\d,]+\]$", "", variable), {})
            for name, number in items.items():
                others = [other for other in now if now[other] == number]
                if now.get(name) != number and (name in now or others):
                    change = f"{name} is {now[name]}" if name in now else f"{number} is {others[0]}"
                    raise Refusal(
                        f"{file} numbers the items of '{variable}' in another way: {change}, but the tests take {name} as {number};"
                        " run this folder with 'tspec run --fmu', or export it again with that model"
                    )


def run_one(test, models, folder):
    """Runs in a process of its own, so that a model that crashes or keeps state in globals spoils no other test."""
    wiring_file = CAMPAIGN / test["wiring"]

    def fmus(path):
        return models[path[len("../../") :]] if path.startswith("../../") else wiring_file.parent / path

    try:
        result = Master(read_json(wiring_file), fmus, folder).run()
    except Exception as failure:  # FMPy raises plain exceptions.
        result = {"verdict": "error", "message": str(failure)}
    (folder / "result.json").write_text(json.dumps(result), encoding="utf-8")


def run_apart(index, models, timeout):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, __file__, "--one", str(index), folder]
        command += [json.dumps({path: str(file) for path, file in models.items()})]
        try:
            code = subprocess.run(command, timeout=timeout, check=False).returncode
        except subprocess.TimeoutExpired:
            return {"verdict": "error", "message": f"it took more than {timeout:g} s; raise --timeout"}
        result = Path(folder, "result.json")
        return read_json(result) if result.exists() else {"verdict": "error", "message": f"it crashed with code {code}"}


def write_ssps(tests, models, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for test in tests:
        target = folder / Path(test["ssp"]).name
        if target.exists():
            raise Refusal(f"{target} exists; give --ssps an empty folder")
        with zipfile.ZipFile(CAMPAIGN / test["ssp"]) as old, zipfile.ZipFile(target, "x", zipfile.ZIP_DEFLATED) as new:
            for name in old.namelist():
                if not name.startswith("resources/fmus/"):
                    new.writestr(name, old.read(name))
            for path in sorted(models_of(test)):
                new.write(models[path], "resources/" + path)
        print(target)


def report(tests, models, timeout):
    verdicts = []
    for index, test in tests:
        result = run_apart(index, models, timeout)
        verdicts.append(result["verdict"])
        detail = result.get("message") or f"robustness {result['robustness']}"
        exported = test["verdict"] if test["verdict"] in ("passed", "failed") else "undecided"
        change = "" if result["verdict"] == exported else f" (at export: {test['verdict']})"
        print(f"{result['verdict']:9} {test['name']}: {detail}{change}", flush=True)
    print(", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in dict.fromkeys(verdicts)))
    return 3 if "error" in verdicts else 0 if set(verdicts) == {"passed"} else 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="TEST", help="a test or a job to run; without any, all run")
    parser.add_argument("--fmu", action="append", default=[], metavar="[OLD=]NEW", help="test another version of a model")
    parser.add_argument("--timeout", type=float, default=600, metavar="SECONDS", help="for each test (default: 600)")
    parser.add_argument("--ssps", type=Path, metavar="FOLDER", help="write SSPs that hold the models, and run nothing")
    parser.add_argument("--one", nargs=3, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    sys.stdout.reconfigure(errors="backslashreplace")
    manifest = read_json(CAMPAIGN / "manifest.json")
    if arguments.one:
        index, folder, models = arguments.one
        return run_one(manifest["tests"][int(index)], json.loads(models), Path(folder))
    unfinished = [omission for omission in manifest["leftOut"] if omission["unfinished"]]
    known = {name for test in manifest["tests"] + unfinished for name in (test["name"], test["job"])}
    for name in arguments.names:
        if name not in known:
            raise Refusal(f"the campaign has no test '{name}'; README.html lists them")
    wanted = set(arguments.names) or known
    tests = [(index, test) for index, test in enumerate(manifest["tests"]) if {test["name"], test["job"]} & wanted]
    models = chosen_models(sorted({path for _, test in tests for path in models_of(test)}), arguments.fmu)
    refuse_unused_ssp(manifest, models)
    refuse_other_items([test for _, test in tests], models)
    if arguments.ssps:
        return write_ssps([test for _, test in tests], models, arguments.ssps)
    try:
        import fmpy  # noqa: F401
    except ImportError:
        raise Refusal("FMPy is missing; install it with: pip install fmpy") from None
    for omission in manifest["leftOut"]:
        print(f"left out  {omission['name']}: {omission['reason']}")
    status = report(tests, models, arguments.timeout)
    return 3 if any({omission["name"], omission["job"]} & wanted for omission in unfinished) else status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Refusal as refusal:
        print(f"error: {refusal}", file=sys.stderr)
        sys.exit(2)
