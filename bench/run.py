#!/usr/bin/env python3
"""Repeats the measurements of docs/performance.md, and prints them as Markdown tables."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from editor import Editor

import scenes

ROOT = Path(__file__).resolve().parent.parent
PIPELINES = ["deferred", "forward_plus"]
LOOKS = ["lit2d", "hd2d", "shadowglass", "lowres", "sprite_world"]
PATHS = ["deferred", "forward_plus", "visibility"]
BEVY_MODES = [
    "forward",
    "prepass",
    "deferred",
    "prepass_occlusion",
    "deferred_occlusion",
]
WAYS = {
    "tuned": ["--screen-passes", "auto"],
    "raster only": ["--screen-passes", "fragment"],
    "tuned, shadows redrawn": [
        "--screen-passes",
        "auto",
        "--set",
        "kept_shadows=false",
    ],
    "raster only, shadows redrawn": [
        "--screen-passes",
        "fragment",
        "--set",
        "kept_shadows=false",
    ],
}
VISIBILITY = 'extends = "deferred"\noptions.path = "visibility"'
MEGABYTE = 1e6
# Files of `hd2d`, each with text that ends in a number.
TYPED_IN = {
    "pipelines/hd2d.toml": 'density = "0.004',
    "scenes/village.toml": "exposure = 0.85",
    "shaders/lens/vignette.wgsl": "sqrt(2.0",
    "shaders/lighting/deferred.wgsl": "sun), 1.0",
    "shaders/lib/brdf.wgsl": "MIN_ROUGHNESS: f32 = 0.089",
}
KEYSTROKES = 15
SECONDS_BETWEEN_KEYS = 0.1

Figures = dict[str, Any]


def run(*command: object, threads: int | None = None) -> Figures:
    """The JSON that a command prints, if any, with its `wall_ms` and its `peak_mb` of memory."""
    words = [str(word) for word in command]
    limit = {"RAYON_NUM_THREADS": str(threads)} if threads else {}
    start = time.perf_counter()
    process = subprocess.Popen(
        words, stdout=subprocess.PIPE, cwd=ROOT, env=os.environ | limit
    )
    assert process.stdout
    printed = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    wall_ms = (time.perf_counter() - start) * 1e3
    if status:
        sys.exit(f"failed: {' '.join(words)}")
    figures: Figures = json.loads(printed) if printed.startswith(b"{") else {}
    return figures | {"wall_ms": wall_ms, "peak_mb": usage.ru_maxrss * 1024 / MEGABYTE}


def table(heading: str, columns: str, rows: Iterable[list[object]]) -> None:
    print(f"\n## {heading}\n\n| {columns} |\n|" + " --- |" * (columns.count("|") + 1))
    for row in rows:
        cells = (
            f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row
        )
        print("| " + " | ".join(cells) + " |", flush=True)


@dataclass
class Bench:
    programs: Path
    folder: Path
    city_model: Path | None
    knight_model: Path | None
    size: str
    frames: int

    def scene(self, name: str, text: str) -> Path:
        path = self.folder / f"{name}.toml"
        path.write_text(text, encoding="utf-8")
        return path

    def ours(self, *flags: object, threads: int | None = None) -> Figures:
        shared = ["--size", self.size, "--frames", self.frames, "--json"]
        return run(
            self.programs / "framewright", "bench", *shared, *flags, threads=threads
        )

    def inner(self, *words: object, frames: int | None = None) -> Figures:
        shared = [*self.size.split("x"), frames or self.frames]
        return run(self.programs / "framewright-bench", *words, *shared)

    def shared_scenes(self) -> dict[str, Path]:
        texts = {"overhead": scenes.overhead(), "crowd": scenes.crowd(1)}
        if self.city_model:
            texts["city"] = scenes.city(self.city_model, 1)
            texts["town"] = scenes.town(self.city_model, 1)
        return {name: self.scene(name, text) for name, text in texts.items()}

    def pictures(self) -> None:
        def row(name: str, scene: Path) -> list[object]:
            theirs = self.folder / "bevy.png"
            run(self.programs / "bevy-peer", scene, "forward", 640, 360, 1, theirs)
            flags = ["--scene", scene, "--size", "640x360", "-o", self.folder, "--json"]
            flags += ["--set", "bloom=false", "--set", "tonemap=none"]
            variants = [
                "forward_plus",
                "deferred",
                self.scene("visibility", VISIBILITY),
                theirs,
            ]
            result = run(self.programs / "framewright", "compare", *variants, *flags)
            return [name, *(f"{it['flip_mean']:.3f}" for it in result["variants"][1:])]

        rows = (row(name, scene) for name, scene in self.shared_scenes().items())
        table(
            "Mean FLIP against forward_plus",
            "Scene | deferred | visibility | Bevy",
            rows,
        )

    def against_bevy(self) -> None:
        for name, scene in self.shared_scenes().items():
            peer = [self.programs / "bevy-peer", scene]
            shape = [*self.size.split("x"), self.frames]
            results = {}
            # Each runs twice, so that the first frame finds the driver's cache warm.
            for mode in BEVY_MODES:
                run(*peer, mode, 64, 36, 1)
                results[f"Bevy, {mode}"] = run(*peer, mode, *shape)
            best = min(result["frame_ms"] for result in results.values())
            for path in PATHS:
                for label, way in WAYS.items():
                    flags = [
                        "deferred",
                        "--set",
                        f"path={path}",
                        "--scene",
                        scene,
                        *way,
                    ]
                    if "redrawn" not in label:
                        run(
                            self.programs / "framewright",
                            "probe",
                            *flags,
                            "--at",
                            "0,0",
                        )
                    results[f"{path}, {label}"] = self.ours(*flags)
            table(
                f"{name} on {results['deferred, tuned']['adapter']}",
                "Renderer | frame ms | times Bevy | host ms | first frame ms | peak MB",
                (
                    [label, it["frame_ms"], best / it["frame_ms"], it.get("cpu_ms", "")]
                    + [round(it["first_frame_ms"]), round(it["peak_mb"])]
                    for label, it in results.items()
                ),
            )

    def looks(self) -> None:
        cases: dict[str, list[object]] = {look: [look] for look in LOOKS}
        cases["hd2d, visibility"] = ["hd2d", "--set", "path=visibility"]
        cases["lit2d, a large world"] = ["lit2d", "--scene", "benchmarks/lit2d"]
        cases["lit2d, radiance cascades"] = ["lit2d", "--set", "radiance_cascades=true"]
        cases["shadowglass, at the castle"] = ["shadowglass", "--time", 105]
        if self.knight_model:
            scene = self.scene("knights", scenes.knights(self.knight_model))
            cases["deferred, 200 knights"] = ["deferred", "--scene", scene]
        results = ((name, self.ours(*flags)) for name, flags in cases.items())
        rows = ([name, it["frame_ms"], it["cpu_ms"]] for name, it in results)
        table("Looks", "Case | frame ms | host ms", rows)

    def rays(self) -> None:
        if not self.city_model:
            return
        scene = self.scene("city", scenes.city(self.city_model, 1))
        diffuse = ["--set", "global_illumination=true"]
        cases = {
            "deferred": ["deferred"],
            "with global_illumination": ["deferred", *diffuse],
            "and reflections": ["deferred", *diffuse, "--set", "reflections=true"],
            "path_tracer": ["path_tracer"],
        }
        rows = (
            [name, self.ours(*flags, "--scene", scene)["frame_ms"]]
            for name, flags in cases.items()
        )
        table("Rays in city", "Pipeline | frame ms", rows)

    def ordering(self) -> None:
        def row(scale: int) -> list[object]:
            scene = self.scene("blocks", scenes.blocks(scale))
            flags = ["sprite_world", "--scene", scene, "--set"]
            ordered, plain = (
                self.ours(*flags, f"order_objects={switch}", threads=1)["cpu_ms"]
                for switch in ["true", "false"]
            )
            return [f"{5000 * scale} + {200 * scale}", ordered, plain, ordered - plain]

        columns = "Objects | host ms with | without | ordering"
        table("Ordering, on one core", columns, map(row, [1, 10]))

    def chain(self) -> None:
        result = self.inner("chain")
        rows = (
            [f"{mode}, {way}", it["frame_ms"], it["cpu_ms"]]
            for mode in ["fragment", "compute"]
            for way, it in result[mode].items()
        )
        table("50 passes", "Written as | frame ms | host ms", rows)

    def reload(self) -> None:
        result = self.inner("reload", frames=15)
        edits = ((name, it) for name, it in result.items() if isinstance(it, dict))
        rows = ([name, it["median_ms"], it["pipelines"]] for name, it in edits)
        table("Save to frame", "Edit | median ms | pipelines built", rows)

    def editing(self) -> None:
        program, project = self.programs / "framewright", self.folder / "edited"
        run(program, "new", project, "--from", "hd2d")
        editor = Editor(program, project)
        texts = {name: (project / name).read_text("utf-8") for name in TYPED_IN}
        for name, text in texts.items():
            editor.keystroke_ms(name, text, is_faulty=False)

        def row(name: str) -> list[object]:
            text, number = texts[name], TYPED_IN[name]
            end = text.index(number) + len(number)
            times = []
            for count in range(KEYSTROKES):
                # No cache has seen this number.
                head, tail = f"{text[:end]}{count:04}1", text[end:]
                time.sleep(SECONDS_BETWEEN_KEYS)
                fault = editor.keystroke_ms(name, f"{head} * x{tail}", is_faulty=True)
                time.sleep(SECONDS_BETWEEN_KEYS)
                mended = editor.keystroke_ms(name, head + tail, is_faulty=False)
                time.sleep(SECONDS_BETWEEN_KEYS)
                offers = editor.completion_ms(name, f"\n{head}{tail}")
                times.append((fault, mended, offers))
            return [name, *map(statistics.median, zip(*times))]

        columns = "File | median ms to a fault | to its going | to completions"
        table("From a keystroke", columns, map(row, TYPED_IN))
        editor.close()

    def changes(self) -> None:
        if not (self.city_model and self.knight_model):
            return
        count = min(self.frames, 15)
        texts = {"overhead": scenes.overhead(), "town": scenes.town(self.city_model, 1)}
        for name, text in texts.items():
            scene = self.scene(name, text)
            result = self.inner("changes", scene, self.knight_model, frames=count)
            edits = ((edit, it) for edit, it in result.items() if isinstance(it, dict))
            rows = ([edit, it["median_ms"], it["mesh_bytes"]] for edit, it in edits)
            table(f"Changes to {name}", "Change | median ms | mesh bytes", rows)

    def memory(self) -> None:
        scene = self.scene("map", scenes.tile_map(self.folder, 1000))
        peak = self.ours("lit2d", "--scene", scene)["peak_mb"]
        table("A map of 1,000x1,000 in three layers", "Peak MB", [[peak]])
        if self.city_model:
            result = self.inner("levels", self.city_model, frames=100)
            rows = (
                [
                    count,
                    result["loaded_mb"][count - 1],
                    result["unloaded_mb"][count - 1],
                ]
                for count in [1, 10, 50, 100]
            )
            table("A level, over and over", "Times | loaded MB | unloaded MB", rows)

    def growth(self) -> None:
        def plan(passes: int) -> list[object]:
            file = self.scene("chain", scenes.chain(passes))
            command = [self.programs / "framewright", "plan", file]
            results = (run(*command) for _ in range(5))
            result = sorted(results, key=lambda it: it["wall_ms"])[2]
            return [f"plan, {passes} passes", result["wall_ms"], "", result["peak_mb"]]

        def draw(name: str, text: str) -> list[object]:
            scene = self.scene("grown", text)
            result = self.ours("deferred", "--set", "path=visibility", "--scene", scene)
            return [name, result["frame_ms"], result["cpu_ms"], result["peak_mb"]]

        rows = [plan(100), plan(1000), plan(10000)]
        for scale in [1, 10]:
            rows.append(draw(f"crowd x {scale}", scenes.crowd(scale)))
        if self.city_model:
            for make in [scenes.city, scenes.town]:
                for scale in [1, 10]:
                    text = make(self.city_model, scale)
                    rows.append(draw(f"{make.__name__} x {scale}", text))
        table("Growth", "Case | ms | host ms | peak MB", rows)

    def reuse(self) -> None:
        def row(pipeline: str) -> list[object]:
            command = ["plan", pipeline, "--size", self.size, "--json"]
            memory = run(self.programs / "framewright", *command)["memory"]
            sizes = [memory[key] / MEGABYTE for key in ["unshared_bytes", "bytes"]]
            return [pipeline, *sizes]

        columns = "Pipeline | MB without | MB with"
        table("Texture reuse", columns, map(row, PIPELINES + LOOKS))

    def barriers(self) -> None:
        def row(pipeline: str) -> list[object]:
            result = self.inner("barriers", pipeline, frames=max(self.frames // 4, 1))
            ways = [result["batched"], result["left_to_wgpu"]]
            return [
                pipeline,
                *(way[key] for key in ["frame_ms", "cpu_ms"] for way in ways),
            ]

        columns = "Pipeline | frame ms with | without | host ms with | without"
        table("Barrier batches", columns, map(row, [*PIPELINES, "hd2d"]))


PARTS: dict[str, Callable[[Bench], None]] = {
    "bevy": Bench.against_bevy,
    "pictures": Bench.pictures,
    "looks": Bench.looks,
    "rays": Bench.rays,
    "ordering": Bench.ordering,
    "chain": Bench.chain,
    "reload": Bench.reload,
    "editing": Bench.editing,
    "changes": Bench.changes,
    "memory": Bench.memory,
    "growth": Bench.growth,
    "reuse": Bench.reuse,
    "barriers": Bench.barriers,
}


def build(with_bevy: bool) -> Path:
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
    cargo = ["cargo", "build", "--release", "--target-dir", str(target)]
    subprocess.run([*cargo, "--workspace"], cwd=ROOT, check=True)
    if with_bevy:
        subprocess.run(cargo, cwd=ROOT / "bench/bevy-peer", check=True)
    return target / "release"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help=f"of {', '.join(PARTS)}; all by default"
    )
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--frames", type=int, default=120)
    parser.add_argument(
        "--city-model", type=Path, help="Littlest Tokyo; without it, city is left out"
    )
    parser.add_argument(
        "--knight-model", type=Path, help="KayKit's knight, to time animation"
    )
    parser.add_argument(
        "--programs", type=Path, help="a folder of the programs, already built"
    )
    args = parser.parse_args()
    parts = args.parts or list(PARTS)
    for unknown in set(parts) - set(PARTS):
        parser.error(f"there is no part named {unknown}")
    with_bevy = "bevy" in parts or "pictures" in parts
    programs = args.programs.resolve() if args.programs else build(with_bevy)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(
            programs,
            Path(folder),
            args.city_model,
            args.knight_model,
            args.size,
            args.frames,
        )
        for part in parts:
            PARTS[part](bench)


if __name__ == "__main__":
    main()
