"""Runs localize jobs through the tspec command, as a user does."""
import json
import resource
import subprocess
import time


def job(name, model, data, **options):
    settings = ", ".join(f"{key} = {value}" for key, value in options.items())
    return f'localize {name} {{ network "{model}"  data "{data}_x.npy", "{data}_y.npy"  with {settings} }}\n'


def run(tspec, folder, jobs):
    """The results of the jobs, and the wall and CPU seconds of the whole command."""
    spec, out = folder / "jobs.tspec", folder / "out"
    spec.write_text("".join(jobs))
    cpu = lambda: sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    wall_before, cpu_before = time.perf_counter(), cpu()
    ended = subprocess.run([tspec, "run", spec, "--out", out], capture_output=True, text=True)
    seconds = time.perf_counter() - wall_before, cpu() - cpu_before
    if ended.returncode > 1:  # 1 is a job without a signal.
        raise SystemExit(ended.stdout + ended.stderr)
    return json.loads((out / "results.json").read_text())["jobs"], seconds


def print_table(head, rows):
    print()
    line = lambda row: "| " + " | ".join(map(str, row)) + " |"
    print(line(head), "|---|" + "--:|" * (len(head) - 1), *map(line, rows), sep="\n", flush=True)
