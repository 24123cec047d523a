"""The report of a launch. docs/findings.md describes its fields."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

# The kernels and headers of every launch of this process.
sources_read: set[str] = set()


@dataclass(frozen=True)
class Place:
    core: tuple[int, ...]
    risc: str
    file: str | None
    line: int
    function: str | None
    role: str | None


@dataclass(frozen=True)
class Finding:
    kind: str
    severity: str
    message: str
    places: list[Place]


@dataclass(frozen=True)
class Estimate:
    """docs/estimating.md describes the rest, which is in the report's JSON."""

    cycles: int
    nanoseconds: int
    bound: str


@dataclass(frozen=True)
class Report:
    text: str = field(repr=False)
    json: dict[str, Any]
    printed: list[str] = field(repr=False)

    @property
    def status(self) -> str:
        """One of pass, fail and error."""
        return str(self.json["status"])

    @property
    def findings(self) -> list[Finding]:
        return [Finding(entry["kind"], entry["severity"], entry["message"],
                        [Place(tuple(at["core"]), at["risc"], at["file"], at["line"],
                               at["function"], at["role"]) for at in entry["places"]])
                for entry in self.json["findings"]]

    @property
    def kinds(self) -> set[str]:
        return {finding.kind for finding in self.findings}

    @property
    def estimate(self) -> Estimate | None:
        """None unless one was asked for, and every kernel ran to its end."""
        whole = self.json.get("estimate")
        return Estimate(whole["cycles"], whole["nanoseconds"], whole["bound"]) if whole else None

    def __str__(self) -> str:
        return self.text
