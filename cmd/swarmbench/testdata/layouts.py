"""Writes one small experiment in the layouts of other programs, to the folder layouts.

It needs pandas and openpyxl. The method "good" has the lower error throughout.
"""

from pathlib import Path

import pandas as pd

OUT = Path(__file__).parent / "layouts"
METHODS = ["bad", "good"]
SETS = ["iris", "wine", "glass"]

runs = pd.DataFrame(
    [
        {"method": method, "dataset": name, "run": run, "error": round(10.37 * (i + 2) - 3 * m + 0.11 * run, 2)}
        for m, method in enumerate(METHODS)
        for i, name in enumerate(SETS)
        for run in range(1, 5)
    ]
)
means = runs.pivot_table(index="dataset", columns="method", values="error", sort=False).round(3)[["good", "bad"]]


def save(table: pd.DataFrame, name: str, index: bool = False) -> None:
    (OUT / name).parent.mkdir(parents=True, exist_ok=True)
    table.to_csv(OUT / name, index=index)


def long_tables() -> None:
    evo = pd.DataFrame({"Dataset": runs.dataset, "Optimizer": runs.method, "objfname": "SSE", "k": 3})
    evo = evo.assign(ExecutionTime=runs.run / 7, SSE=runs.error, Purity=1 / runs.error, Iter1=runs.error + 1.5)
    save(evo.round(3), "evocluster.csv")
    save(pd.concat([evo, evo.assign(objfname="TWCV")]).round(3), "evocluster-objectives.csv")
    save(runs.rename(columns={"run": "lauf"}), "unknown-runs.csv")
    once = runs[runs.run == 1].drop(columns="run")
    save(once.set_axis(["Verfahren", "Datensatz", "Fehler"], axis=1), "unknown-headings.csv")
    once.to_csv(OUT / "no-header.csv", index=False, header=False)
    sizes = pd.concat([runs.assign(dim=10), runs.assign(dim=30)])
    save(sizes.rename(columns={"dataset": "function"}), "dimensions.csv")
    save(runs.assign(repeat=(runs.run + 1) // 2, fold=runs.run % 2, seed=42).drop(columns="run"), "folds.csv")
    jobs = runs.assign(status="COMPLETED")
    jobs.loc[:2, ["status", "error"]] = ["OUT_OF_MEMORY", 0]
    save(jobs, "scheduler.csv")
    summary = runs.groupby(["method", "dataset"]).error.agg(["min", "mean", "std"]).round(3)
    save(summary, "long-statistics.csv", index=True)


def files_with_a_method_each() -> None:
    for method, own in runs.groupby("method"):
        trials = own.pivot(index="run", columns="dataset", values="error")
        save(trials, f"{method}_best_fit.csv")  # as mealpy's Multitask writes
        save(trials.rename_axis("trial"), f"{method}-trials.csv", index=True)
        save(own.drop(columns="method"), f"{method}/results.csv")


def wide_tables() -> None:
    across = runs.pivot(index=["method", "dataset"], columns="run", values="error")
    save(across.add_prefix("Run "), "runs-across.csv", index=True)
    graphs = [(size, radius, run) for size in (100, 1000) for radius in (0.049, 0.14) for run in range(4)]
    blum = pd.DataFrame([(s, r, s / 9 + r + 4 + run, s / 9 + r + run) for s, r, run in graphs]).round(3)
    save(blum.set_axis(["Size", "Radius", "bad", "good"], axis=1), "scmamp.csv")
    both = runs.groupby(["dataset", "method"]).error.agg(["mean", "std"]).round(3).unstack()
    save(both, "pandas-agg.csv", index=True)
    rows = both.swaplevel(axis=1).sort_index(axis=1).to_csv(header=False)
    (OUT / "two-line-header.csv").write_text("Function,bad,,good,\n,Mean,Std,Mean,Std\n" + rows)
    stats = pd.concat([(means * 0 + 0.14).assign(Stat="Std"), means.assign(Stat="Mean")])
    save(stats[["Stat", "good", "bad"]], "statistic-rows.csv", index=True)
    save(means.assign(Streuung=[0.14, 0.15, 0.12]), "unknown-deviations.csv", index=True)
    ranked = means.assign(Best=means.good)
    ranked.loc["Average"] = ranked.mean().round(3)
    save(ranked, "ranks.csv", index=True)
    with pd.ExcelWriter(OUT / "scores.xlsx", engine="openpyxl") as book:
        pd.DataFrame({"About": ["Results of one experiment"]}).to_excel(book, sheet_name="Notes", index=False)
        (1 - means / 100).to_excel(book, sheet_name="Accuracy", startrow=2, startcol=1)
        runs.to_excel(book, sheet_name="Runs", index=False)


if __name__ == "__main__":
    long_tables()
    files_with_a_method_each()
    wide_tables()
