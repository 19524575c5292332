#!/usr/bin/python3
"""Rebuilds the plots and tables of docs/experiments.md."""

import argparse
import json
import re
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib  # type: ignore[import-not-found, import-untyped, unused-ignore]
from matplotlib.figure import Figure  # type: ignore[import-not-found, import-untyped, unused-ignore]

Report = dict[str, Any]
Rows = dict[str, list[float]]

HERE = Path(__file__).resolve().parent
PAGE = HERE.with_suffix(".md")
STRIDE = 4  # every fourth training picture, to keep the run short
COLUMNS = ["Detection", "False positives", "F1", "ROC area"]
JONES_AND_REHG = (0.085, 0.80)


@dataclass
class Lab:
    tool: Path
    data: Path
    scratch: Path

    def run(self, *arguments: str | Path) -> str:
        result = subprocess.run([self.tool, *arguments], capture_output=True, text=True)
        if result.returncode:
            raise SystemExit(result.stderr)
        return result.stdout

    def linked_set(self, images: Sequence[Path]) -> Path:
        """A set of links to these images and their masks. All have masks, or none has."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        for index, image in enumerate(images):
            for file in filter(Path.exists, (image, image.parents[1] / "masks" / f"{image.stem}.png")):
                (folder / file.parent.name).mkdir(exist_ok=True)
                (folder / file.parent.name / f"{index:05}{file.suffix}").symlink_to(file)
        return folder

    def pictures(self, pattern: str) -> list[Path]:
        return sorted(self.data.glob(pattern))

    def training(self, stride: int = STRIDE) -> list[Path]:
        """A set of people and a set of negatives."""
        pictures = self.pictures("train/*/images/*")[::stride]
        people = [picture for picture in pictures if (picture.parents[1] / "masks").exists()]
        return [self.linked_set(people), self.linked_set(sorted(set(pictures) - set(people)))]

    def train(self, sets: Sequence[Path], *options: str) -> Path:
        model = Path(tempfile.mkdtemp(dir=self.scratch)) / "model"
        self.run("train", "--mask-style=white", "--exif=ignore", *options, "-o", model, "--set", *sets)
        return model

    def evaluate(self, model: str | Path, *options: str, on: Path | None = None) -> Report:
        fixed = ["--json", "--context=false", "--postprocess=false", "--mask-style=white", "--exif=ignore"]
        text = self.run("evaluate", model, *fixed, *options, "--set", on or self.data / "eval" / "pratheepan")
        report: Report = json.loads(text)
        return report


def figures(report: Report) -> list[float]:
    return [report[key] for key in ("detection_rate", "false_positive_rate", "f1", "roc_area")]


def detection_at(report: Report, false_positive_rate: float) -> float:
    points = [(1.0, 1.0), *((row["false_positive_rate"], row["detection_rate"]) for row in report["sweep"]), (0.0, 0.0)]
    (x0, y0), (x1, y1) = next(
        pair for pair in zip(points, points[1:], strict=False) if pair[1][0] <= false_positive_rate
    )
    return float(y1 + (y0 - y1) * (false_positive_rate - x1) / (x0 - x1))


def write_table(name: str, heading: str, rows: Rows, columns: Sequence[str] = COLUMNS) -> None:
    """Replaces what lies between the page's two comments of this name."""
    lines = [[heading, *columns], ["---"] * (1 + len(columns))]
    lines += [[label, *(f"{value:.3f}" for value in values)] for label, values in rows.items()]
    table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    mark = f"<!-- {name} -->\n"
    PAGE.write_text(re.sub(f"{mark}.*?{mark}", f"{mark}\n{table}\n{mark}", PAGE.read_text(), flags=re.DOTALL))


def new_axes(across: str, up: str) -> Any:
    axes = Figure(figsize=(7, 3.6), layout="constrained").subplots()
    axes.set(xlabel=across, ylabel=up)
    axes.grid(alpha=0.3)
    return axes


def save(axes: Any, name: str) -> None:
    axes.legend(fontsize="small", loc="center left", bbox_to_anchor=(1, 0.5))
    axes.figure.savefig(HERE / f"{name}.svg", metadata={"Date": None, "Creator": None})


def plot_rates(name: str, across: str, series: dict[str, Rows]) -> None:
    axes = new_axes(across, "rate")
    for index, (label, rows) in enumerate(series.items()):
        for column, style in enumerate(("o-", "s--")):
            rates = [row[column] for row in rows.values()]
            axes.plot(list(rows), rates, style, color=f"C{index}", label=f"{label}: {COLUMNS[column].lower()}")
    axes.set_ylim(0, 1)
    save(axes, name)


def publish_series(name: str, across: str, series: dict[str, Rows]) -> None:
    plot_rates(name, across, series)
    rows = {f"{label}, {step}": row for label, steps in series.items() for step, row in steps.items()}
    write_table(name, f"Recipe, {across}", rows)


RECIPES = {"default": [], "plain": ["--plain"]}


def recipes(lab: Lab) -> None:
    models = {"default": "default", "plain": str(lab.train(lab.training(stride=1), "--plain"))}
    sets = ("pratheepan", "hgr", "sfa")
    rows = {
        recipe: [lab.evaluate(model, on=lab.data / "eval" / name)["f1"] for name in sets]
        for recipe, model in models.items()
    }
    write_table("recipes", "Recipe", rows, [f"F1, {name}" for name in sets])


def bins(lab: Lab) -> None:
    sets = lab.training()
    series = {
        recipe: {
            str(count): figures(lab.evaluate(lab.train(sets, f"--bins={count}", *options)))
            for count in (256, 128, 64, 32, 16, 8)
        }
        for recipe, options in RECIPES.items()
    }
    publish_series("bins", "bins", series)


def amount(lab: Lab) -> None:
    count = len(lab.pictures("train/*/images/*"))
    subsets = {str(len(range(0, count, stride))): lab.training(stride) for stride in (256, 64, 16, 4, 1)}
    series = {
        recipe: {size: figures(lab.evaluate(lab.train(sets, *options))) for size, sets in subsets.items()}
        for recipe, options in RECIPES.items()
    }
    publish_series("amount", "pictures", series)


def balance(lab: Lab) -> None:
    people = lab.training()[0]
    negatives = lab.pictures("train/no_people_*/images/*")
    subsets = {str(len(negatives[::stride])): lab.linked_set(negatives[::stride]) for stride in (64, 16, 4, 1)}
    series = {
        recipe: {
            size: figures(lab.evaluate(lab.train([people, others], "--ignore-backgrounds", *options)))
            for size, others in subsets.items()
        }
        for recipe, options in RECIPES.items()
    }
    publish_series("balance", "negatives", series)


def thresholds(lab: Lab) -> None:
    models = {"default": "default", "plain": str(lab.train(lab.training(), "--plain"))}
    series = {
        recipe: {str(cut): figures(lab.evaluate(model, f"--threshold={cut}")) for cut in (0.1, 0.3, 0.5, 0.7, 0.9)}
        for recipe, model in models.items()
    }
    publish_series("thresholds", "threshold", series)


def methods(lab: Lab) -> None:
    axes = new_axes("false-positive rate", "detection rate")
    rows = {}
    for method in ("bayes", "naive-bayes", "backproject"):
        report = lab.evaluate("default", f"--method={method}")
        rows[method] = [*figures(report), detection_at(report, JONES_AND_REHG[0])]
        curve = [[row[key] for row in report["sweep"]] for key in ("false_positive_rate", "detection_rate")]
        axes.plot(*curve, label=method)
    axes.plot(*JONES_AND_REHG, "k*", label="Jones and Rehg (other data)")
    axes.set(xlim=(0, 0.5), ylim=(0, 1))
    save(axes, "methods")
    write_table("methods", "Method", rows, [*COLUMNS, "Detection at 8.5%"])


def superpixels(lab: Lab) -> None:
    rows = {"off": figures(lab.evaluate("default"))}
    for compactness in (1, 5, 10, 20, 40):
        rows[str(compactness)] = figures(lab.evaluate("default", "--superpixels=slic", f"--compactness={compactness}"))
    plot_rates("superpixels", "compactness, m", {"slic": rows})
    write_table("superpixels", "m", rows)


def groups(lab: Lab) -> None:
    names = sorted({picture.stem.rsplit("_", 1)[0] for picture in lab.pictures("eval/faces/images/*")})
    tests = [lab.linked_set(lab.pictures(f"eval/faces/images/{name}_[0-9]*")) for name in names]
    negatives = lab.linked_set(lab.pictures("train/no_people_*/images/*")[::2])
    sources = {name: lab.pictures(f"train/faces/images/{name}_[0-9]*") for name in ("White", "Black")}
    sources["all groups"] = lab.pictures("train/faces/images/*")[:: len(names)]
    models = {label: str(lab.train([lab.linked_set(faces), negatives])) for label, faces in sources.items()}

    axes = new_axes("", "detection rate")
    labels = [re.sub("(?<=[a-z])(?=[A-Z])", " ", name) for name in names]
    rows = {}
    for label, model in {**models, "default model": "default"}.items():
        rates = [lab.evaluate(model, on=test)["detection_rate"] for test in tests]
        rows[label] = [*rates, lab.evaluate(model, on=lab.data / "eval" / "rooms")["false_positive_rate"]]
        axes.plot(labels, rates, "o:", label=label)
    axes.tick_params("x", labelrotation=30)
    save(axes, "groups")
    write_table("groups", "Trained on", rows, [*labels, "False positives, rooms"])


def main() -> None:
    experiments = {
        run.__name__: run for run in (methods, recipes, thresholds, bins, amount, balance, superpixels, groups)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with train/ and eval/")
    parser.add_argument("--tool", type=Path, default=HERE.parents[1] / "build/src/tool/skindetect-model")
    parser.add_argument("--only", nargs="+", choices=experiments, default=list(experiments))
    args = parser.parse_args()
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "fixed"})
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.only:
            print(name, flush=True)
            experiments[name](Lab(args.tool, args.data.resolve(), Path(scratch)))


if __name__ == "__main__":
    main()
