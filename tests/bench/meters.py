"""Times commands, and watches their memory."""

import os
import subprocess
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent


def seconds(command, repeats=5, before=lambda: None):
    """The least wall time, after one run that fills the caches."""
    times = []
    for _ in range(repeats + 1):
        before()
        start = time.perf_counter()
        subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
    return min(times[1:])


def bare_qemu(folder, rounds, harts=1, work="integer_rounds"):
    """The time that QEMU takes for that many rounds on its first hart."""
    image = folder / "bare.elf"
    subprocess.run(["riscv64-unknown-elf-gcc", "-march=rv32imfd_zicsr", "-mabi=ilp32", "-O2",
                    "-nostdlib", "-ffreestanding", f"-DROUNDS={rounds}U", f"-DWORK={work}",
                    "-Wl,-n,-e,start", "-Wl,--section-start=.init=0x80000000", HERE / "bare.c",
                    "-o", image], check=True)
    return seconds(["qemu-system-riscv32", "-M", "virt", "-smp", harts, "-bios", "none",
                    "-nodefaults", "-display", "none", "-icount", "shift=0", "-kernel", image])


def private_bytes(pid):
    """What a process holds, but for files in memory."""
    fields = dict(line.split(":") for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return sum(1024 * int(fields.get(key, "0").split()[0]) for key in ("RssAnon", "RssFile"))


def descendants(pid):
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [found for child in children for found in (child, *descendants(child))]


def held_bytes(pid):
    """The host and QEMU, and once each the files in memory that they share, mapped or not."""
    processes = [pid, *descendants(pid)]
    files = [link for link in Path(f"/proc/{pid}/fd").iterdir() if "memfd" in os.readlink(link)]
    return sum(map(private_bytes, processes)) + sum(512 * f.stat().st_blocks for f in files)


def peak_bytes(command):
    """Sampled every two milliseconds."""
    peak = 0
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            try:
                peak = max(peak, held_bytes(process.pid))
            except OSError:
                pass  # something ended between two looks
            time.sleep(0.002)
    assert process.returncode == 0, command
    return peak
