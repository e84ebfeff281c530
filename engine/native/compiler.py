"""Drives numba. Only this module and its `store` import it."""

import functools
import threading
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numba
from llvmlite import binding, ir
from numba.core import cgutils, types
from numba.core.types.containers import BaseTuple, Tuple, UniTuple
from numba.extending import intrinsic, lower_builtin, overload, type_callable

from engine.native import instructions
from engine.native.cache import code_folder, remove_unused_code, shipped_code
from engine.native.kernels import unregistered_helpers
from engine.native.processors import portable_targets
from engine.native.store import Store

# Kernels never allocate, so they need none of numba's reference counting, which is atomic and slow.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_HELPER_OPTIONS = {**_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}
_lock = threading.Lock()


def build(function: Callable[..., Any], variant: str, arguments: tuple[Any, ...]) -> Callable[..., Any]:
    """Machine code for `function` on arguments like these."""
    # Each variant has a cache file of its own, so two processes can compile different ones at once.
    copy = FunctionType(function.__code__, function.__globals__, function.__name__)
    processor = numba.config.CPU_NAME or binding.get_host_cpu_name()
    copy.__qualname__ = f"{function.__name__}_{variant}_{processor.replace('-', '_')}"
    with _lock:
        while unregistered_helpers:
            _register(unregistered_helpers.pop())
        native = numba.njit(nogil=True, **_OPTIONS)(copy)
        native._cache = Store(copy)
        native.compile(tuple(map(numba.typeof, arguments)))
        native.disable_compile()
    return native  # type: ignore[no-any-return]


def aim_at(processors: str) -> None:
    """Use code for a whole family of processors, rather than for this one. Call it before any `build`."""
    numba.config.CPU_NAME, numba.config.CPU_FEATURES = processors, ""


def _register(helper: Any) -> None:
    if hasattr(helper, "facts"):
        _replace(helper, _recogniser(helper.facts))
        return

    def choose(*argument_types: Any) -> Any:
        if hasattr(helper, "dispatch"):
            return helper.dispatch(argument_types[0].instance_class)
        return helper

    overload(helper, jit_options=_HELPER_OPTIONS, strict=False)(choose)


numba.config.LOOP_VECTORIZE = 0  # Our loops are too short to repay the set-up for vectors.
if binding.get_process_triple().startswith("x86"):
    binding.set_option("", "-x86-cmov-converter=false")  # It makes branches that a search cannot predict.
if shipped_code() and (_targets := portable_targets()):
    aim_at(_targets[0])
remove_unused_code(code_folder())


def _prefetch(_context: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        view = context.make_array(array)(context, builder, values[0])
        offset = builder.mul(values[1], builder.extract_value(view.strides, 0))
        address = cgutils.pointer_add(builder, view.data, offset, cgutils.voidptr_t)
        word = ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        fetch = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(fetch, [address, word(0), word(3), word(1)])  # For reading, kept close, as data.
        return context.get_dummy_value()

    return types.none(array, types.intp), generate


def _trailing_zeros(_context: Any, word: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.true_bit)

    return types.int64(types.int64), generate


def _count_ones(_context: Any, word: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), generate


def _recogniser(facts: dict[str, Any]) -> Callable[..., Any]:
    def recognise(_context: Any, kind: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            tests: list[Any] = []
            pinned = _pin(context, builder, kind, values[0], facts, tests)
            holds = functools.reduce(builder.and_, tests)
            return context.make_tuple(builder, signature.return_type, [holds, pinned])

        return Tuple([types.boolean, kind])(kind), generate

    return recognise


def _pin(context: Any, builder: Any, kind: Any, value: Any, fact: Any, tests: list[Any]) -> Any:
    """The value with constants in it. `tests` gets the comparisons that say whether they are right."""
    if fact is None:
        return value
    if isinstance(kind, types.Array):
        array = context.make_array(kind)(context, builder, value)
        shape = UniTuple(types.intp, kind.ndim)
        array.shape = _pin(context, builder, shape, array.shape, fact, tests)
        return array._getvalue()
    if isinstance(kind, BaseTuple):
        for key, part in fact.items() if isinstance(fact, dict) else enumerate(fact):
            place = kind.fields.index(key) if isinstance(key, str) else key
            field = _pin(context, builder, kind[place], builder.extract_value(value, place), part, tests)
            value = builder.insert_value(value, field, place)
        return value
    constant = context.get_constant(kind, fact)
    tests.append(builder.icmp_signed("==", value, constant))
    return constant


def _read_word(_context: Any, address: Any, index: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.load(
            builder.gep(builder.inttoptr(values[0], ir.IntType(64).as_pointer()), [values[1]])
        )

    return types.int64(types.int64, types.int64), generate


def _call_back(_context: Any, address: Any, argument: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        shape = ir.FunctionType(ir.IntType(64), [ir.IntType(64)])
        return builder.call(builder.inttoptr(values[0], shape.as_pointer()), [values[1]])

    return types.int64(types.int64, types.int64), generate


def _stack_words(context: Any, builder: Any, signature: Any, _values: Any) -> Any:
    array, word = context.make_array(signature.return_type)(context, builder), ir.IntType(64)
    words = cgutils.alloca_once(builder, word, instructions.STACK_WORDS)
    shape = [word(instructions.STACK_WORDS)]
    context.populate_array(array, data=words, shape=shape, strides=[word(8)], itemsize=8, meminfo=None)
    return array._getvalue()


def _replace(plain: Callable[..., Any], instruction: Callable[..., Any]) -> None:
    native = intrinsic(instruction)
    overload(plain, jit_options=_HELPER_OPTIONS, strict=False)(lambda *_: lambda *values: native(*values))


_replace(instructions.prefetch, _prefetch)
_replace(instructions.trailing_zeros, _trailing_zeros)
_replace(instructions.count_ones, _count_ones)
_replace(instructions.read_word, _read_word)
_replace(instructions.call_back, _call_back)
# An overload is a function of its own, and its stack would be gone when it returned.
type_callable(instructions.stack_words)(lambda _context: lambda: types.int64[::1])
lower_builtin(instructions.stack_words)(_stack_words)
