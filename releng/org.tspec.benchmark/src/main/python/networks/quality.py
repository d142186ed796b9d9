"""How often each formula ranks the faulty layer first. Arguments: the tspec command, a folder, and a set of seeds."""
import sys
from pathlib import Path

from command import job, print_table, run
from subjects import AFTERWARDS, FAMILIES, TRAINED_IN, seeded

# The blame score was designed and chosen on the first set alone.
SEEDS = {"tuning": range(0, 18), "reported": range(102, 120)}
FORMULAS = "blame repair sbi1 ochiai1 sbi2 ochiai2 muse".split()


def hit(scores, faulty, top):
    """Whether the faulty layer is among the first, with ties at their mean rank. Without a ranking it is not."""
    if not scores:
        return False
    own = round(scores[faulty], 12)
    others = [round(score, 12) for score in scores.values()]
    return sum(score > own for score in others) + (1 + others.count(own)) / 2 <= top


def by_formula(formula):
    return lambda fault, top: hit({at: scores[formula] for at, scores in fault["scores"].items()}, fault["layer"], top)


def at_random(fault, top):
    return min(1, top / len(fault["ranked"]))


def last_first(fault, top):
    return hit({index: index for index in fault["ranked"]}, fault["layer"], top)


def percent(faults, method, top):
    return f"{100 * sum(method(fault, top) for fault in faults) / len(faults):.0f} %"


def main(tspec, folder, seeds):
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    faults = [fault for seed in SEEDS[seeds] for fault in seeded(folder, seed)]
    task = lambda fault: "regression" if fault["family"] == "regressor" else "classification"
    jobs = [job(f["name"], f["name"] + ".h5", f"s{f['seed']}", task=task(f), delta=f"{f['delta']:.9f}") for f in faults]
    for fault, result in zip(faults, run(tspec, folder, jobs)[0]):
        fault["scores"] = {layer["index"]: layer["scores"] for layer in result["ranking"]}
        fault["agrees"] = result["failing"] == round(fault["failures"] * (result["failing"] + result["passing"]))
    for fault in faults:
        fault["ranked"] = {index for other in faults if other["seed"] == fault["seed"] for index in other["scores"]}
    print(f"{len(faults)} faulty networks; in {sum(f['agrees'] for f in faults)}, as many tests fail as in Keras.")

    methods = {f"`{formula}`": by_formula(formula) for formula in FORMULAS}
    methods |= {"The last layer first": last_first, "A random guess": at_random}
    print_table(["Ranking", "Top-1", "Top-3"],
                [[name, percent(faults, method, 1), percent(faults, method, 3)] for name, method in methods.items()])

    groups = {}
    for when, kinds in [("trained in", TRAINED_IN), ("afterwards", AFTERWARDS)]:
        groups[f"**{when}**"] = [fault for fault in faults if fault["when"] == when]
        groups |= {f"{when}: {kind}": [f for f in groups[f"**{when}**"] if f["kind"] == kind] for kind in kinds}
    groups |= {f"{family} networks": [f for f in faults if f["family"] == family] for family in FAMILIES}
    shown = ["`blame`", "`repair`", "`ochiai1`", "`muse`", "The last layer first"]
    print_table(["Top-1", "Faults", *shown],
                [[name, len(group), *(percent(group, methods[method], 1) for method in shown)]
                 for name, group in groups.items() if group])


if __name__ == "__main__":
    main(*sys.argv[1:])
