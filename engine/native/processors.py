"""The families of processors that the double-click app's code is compiled for, by LLVM's names."""

from collections.abc import Mapping

from engine.words import _

_V2 = {"cx16", "sahf", "popcnt", "sse3", "ssse3", "sse4.1", "sse4.2"}  # NumPy needs as much.
_V3 = _V2 | {"avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave"}
_X86 = {"x86-64-v3": _V3, "x86-64-v2": _V2}


def families_within(features: Mapping[str, bool]) -> list[str]:
    """Those whose code runs on an x86 processor with these features, the fastest first."""
    return [name for name, needs in _X86.items() if all(map(features.get, needs))]


def portable_targets() -> list[str]:
    """Those whose code runs here."""
    from llvmlite import binding

    if not binding.get_process_triple().startswith("x86"):
        return ["generic"]
    return families_within(binding.get_host_cpu_features())


def why_too_old(cpuinfo: str) -> str | None:
    """By Linux's description of a processor. NumPy would stop it with an illegal instruction."""
    if " sse2" in cpuinfo and not (" sse4_2" in cpuinfo and " popcnt" in cpuinfo):
        return _("This processor is too old for Searchscope: it lacks SSE4.2.")
    return None
