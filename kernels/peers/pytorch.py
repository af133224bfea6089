"""Times PyTorch, eager and compiled, on the `tuned` cases of a result file, and prints ratios.

Usage: pytorch.py RESULT.json

The timing is halfmark's: as many launches as it timed, between two events inside one CUDA graph,
over as many sets of buffers; the median of as many replays.
"""

import json
import math
import multiprocessing
import os
import statistics
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor

# Each worker compiles its own cases, so none needs a pool of compilers.
os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "1"
# The caches would hand an unaligned case the aligned one's code, which copies its inputs first.
os.environ["TORCHINDUCTOR_FORCE_DISABLE_CACHES"] = "1"
warnings.filterwarnings("ignore", "dynamo_pgo force disabled")
# Importing must not start CUDA, which does not survive a fork.
os.environ["PYTORCH_NVML_BASED_CUDA_CHECK"] = "1"

import torch
import torch._inductor.compile_fx  # slow to import, so done once, before the workers fork
from torch._inductor.runtime.triton_heuristics import CachingAutotuner

HALF, FLOAT = torch.float16, torch.float32

# Each worker holds a context and up to 3 GiB of buffers.
WORKER_BYTES = 4 << 30


def broadcast(a, b):
    a.add_(b)


# The buffers' types, output first; the one eager call that does the work; what is compiled.
# addcmul rounds once where halfmark rounds twice, which saves eager a second pass.
OPS = {
    "injective/cast": (
        (HALF, FLOAT),
        lambda out, a: out.copy_(a),
        lambda out, a: out.copy_(a.half()),
    ),
    "injective/mul": (
        (HALF, HALF, HALF),
        lambda out, a, b: torch.mul(a, b, out=out),
        lambda out, a, b: out.copy_(a * b),
    ),
    "injective/mul_add": (
        (HALF, HALF, HALF, HALF),
        lambda out, a, b, c: torch.addcmul(c, a, b, out=out),
        lambda out, a, b, c: out.copy_(a * b + c),
    ),
    "injective/mul32_add16": (
        (HALF, FLOAT, FLOAT, HALF),
        lambda out, a, b, c: torch.addcmul(c, a, b, out=out),
        lambda out, a, b, c: out.copy_((a * b).half() + c),
    ),
    "broadcast/half": ((HALF, HALF), broadcast, broadcast),
    "broadcast/float": ((FLOAT, FLOAT), broadcast, broadcast),
}


def make_buffers(name):
    family, op, variant, shape, _ = name.split("/")
    sizes = [int(size) for size in shape.split("x")]
    types = OPS[f"{family}/{op}"][0]
    shapes = [sizes, [sizes[0], 1, sizes[2]]] if family == "broadcast" else [sizes] * len(types)
    offset = int(variant.endswith("_unaligned"))
    flat = (
        torch.empty(offset + math.prod(shape), dtype=dtype, device="cuda").uniform_(-1, 1)
        for dtype, shape in zip(types, shapes)
    )
    return [buffer[offset:].view(shape).detach() for buffer, shape in zip(flat, shapes)]


def microseconds(function, sets, launches, repetitions):
    start, stop = (torch.cuda.Event(enable_timing=True, external=True) for _ in range(2))
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for buffers in sets:  # untimed, to bring the L2 to its steady state
            function(*buffers)
        start.record()
        for i in range(launches):
            function(*sets[i % len(sets)])
        stop.record()
    times = []
    for _ in range(1 + repetitions):
        graph.replay()
        torch.cuda.synchronize()
        times.append(start.elapsed_time(stop) * 1e3 / launches)
    return statistics.median(times[1:])


class Candidates:
    """Stands in for torch.compile's choice among its compiled kernels, which is noisy enough to
    miss the best by 10%. Each is timed instead, so that bad luck never flatters halfmark."""

    found = {}
    chosen = 0
    run = CachingAutotuner.run

    @staticmethod
    def run_chosen(kernel, *arguments, **options):
        if not kernel.launchers:
            kernel.precompile()
        launchers = Candidates.found.setdefault(kernel, kernel.launchers)
        kernel.launchers = [launchers[Candidates.chosen % len(launchers)]]
        with gpu_lock:
            result = Candidates.run(kernel, *arguments, **options)
            if not torch.cuda.is_current_stream_capturing():
                torch.cuda.synchronize()
        return result

    @staticmethod
    def best_time(compiled, sets, *timing):
        times = []
        for index in range(max(map(len, Candidates.found.values()))):
            Candidates.chosen = index
            compiled(*sets[0])  # a kernel is loaded by its first launch, which no graph may hold
            times.append(microseconds(compiled, sets, *timing))
        return min(times)


def time_case(name, launch, repetitions):
    """Compiles beside the other workers, but uses the GPU only while it holds the lock."""
    _, eager, source = OPS["/".join(name.split("/")[:2])]
    torch.compiler.reset()
    compiled = torch.compile(source, dynamic=False, fullgraph=True)
    with gpu_lock:
        sets = [make_buffers(name) for _ in range(launch["buffer_sets"])]
        expected = sets[0][0].clone()
        eager(expected, *sets[0][1:])
        torch.cuda.synchronize()
    compiled(*sets[0])
    with gpu_lock:
        if not expected.sub_(sets[0][0]).abs_().max() < 0.01:
            raise RuntimeError(f"{name}: torch.compile and eager disagree")
        timing = (sets, launch["replayed"], repetitions)
        times = microseconds(eager, *timing), Candidates.best_time(compiled, *timing)
        del sets, expected, timing
        torch.cuda.empty_cache()
    return times


def start_worker(lock):
    global gpu_lock
    gpu_lock = lock
    CachingAutotuner.run = Candidates.run_chosen


def print_table(ours, pytorch):
    print("Microseconds a launch, and in brackets how many times as fast halfmark is.\n")
    print("| benchmark | halfmark | PyTorch eager | torch.compile | CUB | against the best |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    for name, time in ours.items():
        same_work = name.replace("_overlap/", "/")
        if same_work in pytorch:
            rivals = [*pytorch[same_work], ours[f"cub/{same_work}"]]
            cells = " | ".join(f"{rival:.2f} ({rival / time:.3f})" for rival in rivals)
            print(f"| {name} | {time:.2f} | {cells} | {min(rivals) / time:.3f} |")


def main(path):
    with open(path, encoding="utf-8") as file:
        result = json.load(file)
    provenance, facts = result["context"]["halfmark"], result["halfmark"]["benchmarks"]
    samples = {}
    for entry in result["benchmarks"]:
        samples.setdefault(entry["name"], []).append(entry["real_time"] / 1e3)
    ours = {name: statistics.median(times) for name, times in samples.items()}
    names = [name for name in ours if f"cub/{name}" in ours]
    cases = [(name, facts[name]["launch"], provenance["repetitions"]) for name in names]
    os.environ["CUDA_VISIBLE_DEVICES"] = provenance["gpu"]["uuid"]
    room = provenance["gpu"]["memory_bytes"] // WORKER_BYTES
    workers = max(1, min(len(os.sched_getaffinity(0)), room, len(cases)))
    forking = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(workers, forking, start_worker, [forking.RLock()]) as pool:
        pytorch = dict(zip(names, pool.map(time_case, *zip(*cases))))
    print(f"{provenance['gpu']['name']}, driver {provenance['driver']}, PyTorch {torch.__version__}")
    print_table(ours, pytorch)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
