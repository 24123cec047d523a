"""What each of the SFPU's functions should give, in NumPy, and over which range it is tried."""

import math
from dataclasses import dataclass
from typing import Callable

import numpy as np

CUT, ROUNDED, TO_EVEN = "cut", "rounded", "to even"


@dataclass
class Function:
    calls: str  # they leave the result in tile 0
    reference: Callable
    domains: tuple  # for each input: (random, count) -> values
    store: str = CUT  # into 16-bit DST
    group: str = ""


def bits(value):
    return f"{np.float32(value).view(np.uint32):#x}u"


def between(low, high):
    """Half evenly spread, and half drawn towards the value nearest zero, by up to 2^20."""
    def draw(random, count):
        values, centre = random.uniform(low, high, count), np.clip(0, low, high)
        halvings = random.uniform(0, 20, count) * (np.arange(count) % 2)
        return centre + (values - centre) * 2**-halvings
    return draw


def magnitudes(exponent, signs=(1,)):
    return lambda random, count: 2 ** random.uniform(-exponent, exponent,
                                                     count) * random.choice(signs, count)


def among(*values):
    return lambda random, count: random.choice(np.array(values), count)


def integers(low, high):
    """Of every length, and with both ends."""
    def draw(random, count):
        values = random.integers(low, high, count,
                                 endpoint=True) >> random.integers(0, 32, count) % high.bit_length()
        values[random.choice(count, 32, replace=False)] = np.repeat([low, high], 16)
        return values
    return draw


POSITIVE, ANY, MODERATE = magnitudes(120), magnitudes(120, (1, -1)), magnitudes(20, (1, -1))
SMALL, FEW = between(-20, 20), among(-2, -0.5, 0, 0.5, 1.5, 3)
INT32, UINT32, UINT16 = integers(-2**31, 2**31 - 1), integers(0, 2**32 - 1), integers(0, 2**16 - 1)
NATURAL, HALF_RANGE = integers(0, 2**31 - 1), integers(-2**30, 2**30)


def calls(name, inputs, scalars=(), init=None):
    """`name` is a call's without `_tile`, or the whole of it, and may have template arguments."""
    stem, bracket, template = name.partition("<")
    stem += "" if "_tile" in stem else "_tile"
    words = [*map(str, range(inputs)), *(["0"] if inputs > 1 else []),
             *(bits(s) if isinstance(s, float) else f"{s % 2**32}u" for s in scalars)]
    init = init or f"{stem}_init{bracket}{template}"
    init += "" if init.endswith(")") else "()"
    return f"{init}; {stem}{bracket}{template}({', '.join(words)})"


def f(name, reference, *domains, store=CUT, scalars=(), init=None):
    return Function(calls(name, len(domains), scalars, init), reference, domains, store)


def rounded(*arguments, **options):
    return f(*arguments, store=ROUNDED, **options)


def group(name, *functions):
    for function in functions:
        function.group = name
    return list(functions)


def single(x):
    return np.float64(np.float32(x))


erf, erfc, lgamma = (np.vectorize(function) for function in (math.erf, math.erfc, math.lgamma))


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def softplus(x):
    return np.logaddexp(0, x)


def gelu(x):
    return x * erfc(-x / np.sqrt(2)) / 2


def xielu(x):
    negative = 1.25 * (np.expm1(np.minimum(x, single(-1e-6))) - x)
    return x / 2 + np.where(x > 0, 0.75 * x * x, negative)


def erfinv(y):
    """By bisection of the logarithm."""
    low, high = np.full_like(y, -100), np.full_like(y, 2)
    for _ in range(48):
        middle = (low + high) / 2
        below = erf(np.exp(middle)) < np.abs(y)
        low, high = np.where(below, middle, low), np.where(below, high, middle)
    return np.sign(y) * np.exp(low)


def i1(x):
    """By its integral, in a form that does not cancel."""
    angles = (np.arange(200) + 0.5) * np.pi / 200
    return x * np.mean(np.exp(np.multiply.outer(x, np.cos(angles))) * np.sin(angles) ** 2, axis=-1)


def digamma(x):
    terms = 400
    z = x + terms
    steps = np.sum(1 / np.add.outer(x, np.arange(terms)), axis=-1)
    return np.log(z) - 1 / (2 * z) - 1 / (12 * z * z) - steps


def tetragamma(x):
    terms = 400
    z = x + terms
    return -2 * np.sum(np.add.outer(x, np.arange(terms)) ** -3.0,
                       axis=-1) - z**-2 - z**-3 - z**-4 / 2


def tanhshrink(x):
    x = np.longdouble(x)
    return np.float64(np.where(np.abs(x) < 1e-3, x**3 / 3 - 2 * x**5 / 15, x - np.tanh(x)))


COMPARISONS = {"eq": np.equal, "ne": np.not_equal, "lt": np.less, "le": np.less_equal,
               "gt": np.greater, "ge": np.greater_equal}
FLOAT = "<DataFormat::Float32>"
SCALAR, ROUNDING = "binop_with_scalar_tile_init", "rounding_op_tile_init"

FLOAT_FUNCTIONS = [
    *group(
        "exponentials and logarithms",
        rounded("exp", np.exp, between(-87, 88)),
        f("exp<true>", np.exp, between(-87, 88)),
        rounded("exp2", np.exp2, between(-126, 127)),
        rounded("expm1", np.expm1, between(-88, 88)),
        rounded("log", np.log, POSITIVE),
        rounded("log_with_base", lambda x: np.log(x) * 1.5, POSITIVE, scalars=[1.5]),
        rounded("log1p", np.log1p, between(-0.99, 1000)),
        f("xlogy_binary", lambda x, y: x * np.log(y), MODERATE, POSITIVE)),
    *group(
        "powers and roots",
        rounded("power", lambda x: x**2.5, magnitudes(40), scalars=[2.5]),
        rounded("power", lambda x: x**-3, MODERATE, scalars=[-3.0]),
        rounded("rpow", lambda x: 1.5**x, between(-200, 200), scalars=[1.5]),
        rounded("power_binary", np.power, magnitudes(10), between(-10, 10)),
        f("power_iterative", lambda x: x * single(x * x), MODERATE, scalars=[3]),
        f("square", np.square, magnitudes(60, (1, -1))),
        rounded("sqrt", np.sqrt, POSITIVE),
        rounded("rsqrt", lambda x: x**-0.5, POSITIVE),
        rounded("rsqrt<true>", lambda x: x**-0.5, POSITIVE),
        rounded("cbrt", np.cbrt, ANY),
        rounded("recip", np.reciprocal, ANY),
        rounded("recip<false>", np.reciprocal, ANY)),
    *group(
        "trigonometry",
        *(rounded(name, getattr(np, name), between(-1000, 1000)) for name in ("sin", "cos", "tan")),
        rounded("asin", np.arcsin, between(-1, 1)),
        rounded("acos", np.arccos, between(-1, 1)),
        rounded("atan", np.arctan, ANY),
        rounded("atan2_binary", np.arctan2, MODERATE, MODERATE),
        *(rounded(name, getattr(np, name), between(-88, 88)) for name in ("sinh", "cosh", "tanh")),
        f("tanh<true>", np.tanh, SMALL),
        f("asinh", np.arcsinh, ANY),
        f("acosh", np.arccosh, between(1, 1000)),
        f("atanh", np.arctanh, between(-0.99, 0.99))),
    *group(
        "special functions",
        f("erf", erf, between(-6, 6)),
        f("erfc", erfc, between(-5, 5)),
        f("erfinv", erfinv, between(-0.99, 0.99)),
        f("i0", np.i0, between(-3, 3)),
        rounded("i1", i1, between(-88, 88)),
        f("digamma", digamma, between(0.01, 1000)),
        rounded("polygamma", tetragamma, between(0.1, 100), scalars=[2.0, -2.0]),
        rounded("lgamma_stirling", lambda x: lgamma(np.where(x < 0.5, 1 - x, x)),
                between(-100, 100)),
        f("lgamma_stirling_float", lambda x, y: lgamma(x) + (x - 0.5) * (y - single(np.log(x))),
          between(2.5, 100), between(1, 5)),
        rounded("lgamma_adjusted", lambda s, y, x: np.where(x < 0.5, np.log(np.pi) - y - s, s),
                SMALL, SMALL, SMALL)),
    *group(
        "activations",
        f("relu", lambda x: np.maximum(x, 0), ANY),
        f("relu_min", lambda x: np.maximum(x, 0.3), SMALL, scalars=[0.3]),
        f("relu_max", lambda x: np.clip(x, 0, 6), SMALL, scalars=[6.0]),
        *(f(name, lambda x: np.where(x < 0, x * 0.375, x), MODERATE, scalars=[0.375])
          for name in ("leaky_relu", "prelu")),
        f("threshold", lambda x: np.where(x <= 0.5, 7, x), FEW, scalars=[0.5, 7.0]),
        f("heaviside", lambda x: np.heaviside(x, 0.25), FEW, scalars=[0.25]),
        f("hardsigmoid", lambda x: np.clip(x * single(1 / 6) + 0.5, 0, 1), between(-4, 4)),
        f("hardmish", lambda x: x * np.clip(x + 2, 0, 2) / 2, between(-4, 4)),
        f("hardshrink", lambda x: x * (np.abs(x) > 0.5), FEW, scalars=[0.5]),
        f("softshrink", lambda x: x - np.clip(x, -0.5, 0.5), SMALL, scalars=[0.5]),
        f("hardtanh", lambda x: np.clip(x, -1, 2), SMALL, scalars=[-1.0, 2.0]),
        rounded("elu", lambda x: np.where(x < 0, 1.5 * np.expm1(x), x), SMALL, scalars=[1.5]),
        rounded("celu", lambda x: np.where(x < 0, 2 * np.expm1(x / 2), x), SMALL,
                scalars=[2.0, 0.5]),
        rounded("selu", lambda x: 1.25 * np.where(x < 0, 1.5 * np.expm1(x), x), SMALL,
                scalars=[1.25, 1.5]),
        rounded("xielu", xielu, SMALL, scalars=[0.75, 1.25]),
        rounded("gelu<false>", gelu, between(-5.5, 20)),
        f("gelu", gelu, between(-5.5, 20)),
        rounded("gelu_derivative",
                lambda x: gelu(x) / x + x * np.exp(-x * x / 2) / np.sqrt(2 * np.pi),
                between(-12, 12)),
        rounded("sigmoid", sigmoid, between(-87, 87)),
        f("sigmoid<VectorMode::RC, true>", sigmoid, SMALL, init="sigmoid_tile_init<true>"),
        rounded("silu", lambda x: x * sigmoid(x), between(-87, 87)),
        rounded("mish<false>", lambda x: x * np.tanh(softplus(x)), between(-87, 87)),
        rounded("softplus", lambda x: np.where(2 * x < 3, softplus(2 * x) / 2, x), SMALL,
                scalars=[2.0, 0.5, 3.0]),
        f("softsign", lambda x: x / (1 + np.abs(x)), MODERATE),
        rounded("tanh_derivative", lambda x: np.cosh(x) ** -2, between(-40, 40)),
        rounded("tanhshrink", tanhshrink, SMALL),
        f("logsigmoid", lambda x, y: np.select([x > 4, x > -4], [-y, -softplus(-x)], x), SMALL,
          between(0, 1)),
        rounded("snake_beta" + FLOAT, lambda x, a, b: x + np.sin(a * x) ** 2 / b, SMALL, SMALL,
                between(0.5, 4),
                init="snake_beta_tile_init")),
    *group(
        "arithmetic",
        f("negative", np.negative, ANY),
        f("abs", np.abs, ANY),
        f("sign", np.sign, FEW),
        f("signbit", np.signbit, ANY),
        *(f(name, getattr(np, name), between(-300, 300), init=ROUNDING)
          for name in ("ceil", "floor", "trunc")),
        f("frac", lambda x: np.modf(x)[0], between(-300, 300), init=ROUNDING),
        f("round", np.round, between(-300, 300), scalars=[0], init=ROUNDING),
        f("round", lambda x: np.round(single(x * 100)) * single(0.01), SMALL, scalars=[2],
          init=ROUNDING),
        f("add_unary", lambda x: x + 1.25, MODERATE, scalars=[1.25], init=SCALAR),
        f("sub_unary", lambda x: x - 1.25, MODERATE, scalars=[1.25], init=SCALAR),
        f("mul_unary", lambda x: x * 1.25, MODERATE, scalars=[1.25], init=SCALAR),
        f("div_unary", lambda x: x / 4, MODERATE, scalars=[0.25], init=SCALAR),
        f("rsub_unary", lambda x: 1.25 - x, MODERATE, scalars=[1.25], init=SCALAR, store=TO_EVEN),
        f("rsub", lambda x: 1.25 - x, MODERATE, scalars=[1.25], store=TO_EVEN),
        rounded("rdiv", lambda x: 4 / x, MODERATE, scalars=[4.0]),
        f("rdiv<RoundingMode::Floor>", lambda x: np.floor(4 / x), among(-3, -0.75, 0.75, 2, 3),
          scalars=[4.0],
          init="rdiv_tile_init"),
        f("rdiv<RoundingMode::Trunc>", lambda x: np.trunc(4 / x), among(-3, -0.75, 0.75, 2, 3),
          scalars=[4.0],
          init="rdiv_tile_init"),
        *(f(name, lambda x, divide=divide: divide(x, -2.5), SMALL, scalars=[-2.5, -0.4],
            init=f"{name}_tile_init({bits(-2.5)}, {bits(-0.4)})")
          for name, divide in (("fmod", np.fmod), ("remainder", np.remainder))),
        f("unary_max", lambda x: np.maximum(x, -1.5), SMALL, scalars=[-1.5]),
        f("unary_min", lambda x: np.minimum(x, -1.5), SMALL, scalars=[-1.5]),
        f("clamp", lambda x: np.clip(x, -1.5, 2), SMALL, scalars=[-1.5, 2.0]),
        f("alt_complex_rotate90",
          lambda x: (np.ascontiguousarray(x).view(complex) * 1j).view(float), ANY),
        f("add_binary", np.add, MODERATE, MODERATE),
        f("sub_binary", np.subtract, MODERATE, MODERATE),
        f("rsub_binary", lambda x, y: y - x, MODERATE, MODERATE),
        f("mul_binary", np.multiply, MODERATE, MODERATE, store=TO_EVEN),
        f("div_binary", np.divide, MODERATE, MODERATE, store=TO_EVEN),
        rounded("fmod_binary", np.fmod, MODERATE, MODERATE),
        rounded("remainder_binary", np.remainder, MODERATE, MODERATE),
        f("binary_max", np.maximum, ANY, ANY),
        f("binary_min", np.minimum, ANY, ANY),
        rounded("addcmul" + FLOAT, lambda x, y, z: x + 0.5 * y * z, SMALL, SMALL, SMALL,
                scalars=[0.5],
                init="addcmul_tile_init"),
        f("addcdiv" + FLOAT, lambda x, y, z: x + 0.5 * y / z, SMALL, SMALL, MODERATE, scalars=[0.5],
          init="addcdiv_tile_init", store=TO_EVEN),
        f("lerp" + FLOAT, lambda x, y, w: x + w * single(y - x), SMALL, SMALL, between(0, 1),
          init="lerp_tile_init", store=TO_EVEN)),
    *group(
        "comparisons and moves",
        *(f(name + "z", lambda x, test=test: test(x, 0), FEW)
          for name, test in COMPARISONS.items()),
        *(f("unary_" + name, lambda x, test=test: test(x, 0.5), FEW, scalars=[0.5])
          for name, test in COMPARISONS.items()),
        *(f(name + "_binary", test, FEW, FEW) for name, test in COMPARISONS.items()),
        f("isclose_binary", lambda x, y: np.isclose(x, y, 0.5, 0.25), FEW, FEW,
          scalars=[0.5, 0.25]),
        f("logical_not" + FLOAT, np.logical_not, FEW, init="logical_not_tile_init"),
        f("identity", lambda x: x, ANY),
        f("where" + FLOAT, np.where, FEW, ANY, ANY, init="where_tile_init"),
        Function("fill_tile_init(); fill_tile(0, 0.7F)", lambda x: x * 0 + single(0.7), (FEW,)),
        f("fill_tile_bitcast", lambda x: x * 0 + single(0.7), FEW, scalars=[0.7],
          init="fill_tile_init"),
        Function("copy_dest_values_init(); copy_dest_values(1, 0)", lambda x, y: y, (ANY, ANY)),
        Function("mask_tile_init(); mask_tile(0, 1)", lambda x, mask: x * (mask != 0), (ANY, FEW)),
        Function("mask_tile_init(); mask_posinf_tile(0, 1)",
                 lambda x, mask: np.where(mask, x, np.inf), (ANY, FEW))),
]


def of_format(name, data_format, reference, *domains, init=None):
    return f(f"{name}<DataFormat::{data_format}>", reference, *domains, init=init)


def between_tiles(data_format, domain):
    """Those that take their format as a template argument."""
    width = 2**16 if data_format == "UInt16" else 2**32

    def shift(name, reference, longest=40):
        return of_format(f"binary_{name}_shift", data_format,
                         lambda x, n: reference(x, n) * (n < 32),
                         domain, integers(0, longest), init="binary_shift_tile_init")

    return [
        of_format("add_int", data_format, np.add, domain, domain, init="add_int_tile_init"),
        of_format("sub_int", data_format, np.subtract, domain, domain, init="sub_int_tile_init"),
        of_format("rsub_int", data_format, lambda x, y: y - x, domain, domain,
                  init="rsub_int_tile_init"),
        of_format("mul_int", data_format, np.multiply, domain, domain),
        *(of_format(f"bitwise_{name}_binary", data_format, getattr(np, "bitwise_" + name), domain,
                    domain,
                    init="binary_bitwise_tile_init") for name in ("and", "or", "xor")),
        *(of_format(name + "_int", data_format, COMPARISONS[name], domain, domain)
          for name in ("lt", "le", "gt", "ge")),
        shift("left", np.left_shift),
        shift("right", lambda x, n: np.int64(x.astype(np.int32)) >> n, longest=31),
        shift("logical_right", lambda x, n: x % width >> n),
        of_format("logical_not", data_format, np.logical_not, domain, init="logical_not_tile_init"),
        f(f"fill_tile_int<DataFormat::{data_format}>", lambda x: x * 0 + 0x12345, domain,
          scalars=[0x12345],
          init="fill_tile_init"),
    ]


def divisors(random, count):
    values = INT32(random, count)
    return values + (values == 0)


def word(x):
    """A float's bits, as an integer."""
    return np.int64(np.float32(x).view(np.uint32))


def real(x):
    return np.float64(x.astype(np.uint32).view(np.float32))


def words(domain):
    return lambda random, count: word(domain(random, count))


def half_away(x):
    return np.int64(np.trunc(x + np.copysign(0.5, x)))


def bfloat16_half_away(x):
    return (word(x) + 0x8000) & 0xFFFF0000


def typecast(source, target, reference, domain):
    return f(f"typecast<uint32_t(DataFormat::{source}), uint32_t(DataFormat::{target})>", reference,
             domain)


def quantiser(name, reference, *domains):
    return f(name, reference, *domains, words(between(0.01, 2)),
             init=f"{name}_tile_init({bits(3)})")


def quantised(x, scale):
    return np.clip(half_away(single(x * real(scale) + 3)), -127, 127)


WIDE_FLOATS = words(magnitudes(40, (1, -1)))

# In 32-bit DST. Results are compared modulo 2^32, and floats among them by their bits.
INTEGER_FUNCTIONS = [
    *between_tiles("Int32", INT32),
    *between_tiles("UInt32", UINT32),
    f("negative_tile_int32", np.negative, INT32, init="negative_tile_init"),
    f("abs_tile_int32", np.abs, INT32, init="abs_tile_init"),
    f("signbit_tile_int32", lambda x: x < 0, INT32),
    f("add_unary_tile_int32", lambda x: x - 7, INT32, scalars=[-7], init=SCALAR),
    f("sub_unary_tile_int32", lambda x: x + 7, INT32, scalars=[-7], init=SCALAR),
    f("rsub_unary_int32", lambda x: 7 - x, INT32, scalars=[7]),
    f("unary_max_int32", lambda x: np.maximum(x, -7), INT32, scalars=[-7]),
    f("unary_min_int32", lambda x: np.minimum(x, -7), INT32, scalars=[-7]),
    f("unary_max_uint32", lambda x: np.maximum(x, 7), UINT32, scalars=[7]),
    f("unary_min_uint32", lambda x: np.minimum(x, 7), UINT32, scalars=[7]),
    f("clamp_tile_int32", lambda x: np.clip(x, -7, 9), INT32, scalars=[-7, 9],
      init="clamp_tile_init"),
    f("relu_tile_int32", lambda x: np.maximum(x, 0), INT32, init="relu_tile_init"),
    f("relu_min_tile_int32", lambda x: np.maximum(x, 7), HALF_RANGE, scalars=[7],
      init="relu_min_tile_init"),
    f("relu_max_tile_int32", lambda x: np.clip(x, 0, 6), HALF_RANGE, scalars=[6.0],
      init="relu_max_tile_init"),
    *(f(f"{name}z_tile_int32", lambda x, test=test: test(x, 0), INT32, init=f"{name}z_tile_init")
      for name, test in COMPARISONS.items()),
    *(f(f"unary_{name}_tile_int32", lambda x, test=test: test(x, -2), INT32, scalars=[-2],
        init=f"unary_{name}_tile_init") for name, test in COMPARISONS.items()),
    f("eqz_tile_uint32", lambda x: x == 0, UINT32, init="eqz_tile_init"),
    f("identity_tile_uint32", lambda x: x, UINT32, init="identity_tile_init"),
    f("lt_int32", np.less, INT32, INT32),
    f("bitwise_not", np.invert, INT32),
    *(f("bitwise_" + name, lambda x, name=name: getattr(np, "bitwise_" + name)(x, 0x5A5A), NATURAL,
        scalars=[0x5A5A])
      for name in ("and", "or", "xor")),
    f("left_shift", lambda x: x << 5, INT32, scalars=[5]),
    f("right_shift", lambda x: x >> 5, INT32, scalars=[5]),
    f("div_int32", lambda x, y: word(np.float32(x) / np.float32(y)), HALF_RANGE,
      lambda random, count: HALF_RANGE(random, count) | 1),
    f("div_int32_floor", np.floor_divide, INT32, divisors),
    f("div_int32_trunc", lambda x, y: (x - np.fmod(x, y)) // y, INT32, divisors),
    f("fmod_int32", np.fmod, INT32, divisors),
    f("remainder_int32", np.remainder, INT32, divisors),
    f("gcd", np.gcd, INT32, INT32),
    f("lcm", np.lcm, integers(-32767, 32767), integers(-32767, 32767)),
    *(f(f"binary_{name}_{kind}", extreme, domain, domain)
      for name, extreme in (("max", np.maximum), ("min", np.minimum))
      for kind, domain in (("int32", INT32), ("uint32", UINT32))),
    Function("sfpu_sum_int_init(); sfpu_add_int(0)", np.add, (INT32, INT32)),
    Function("mask_tile_init(); mask_tile(0, 1, DataFormat::Int32)",
             lambda x, mask: x * (mask != 0), (INT32, INT32)),

    typecast("Float32", "Float16_b", lambda x: (x + 0x7FFF + (x >> 16 & 1)) & 0xFFFF0000,
             lambda random, count: WIDE_FLOATS(random, count) & ~0x3FFF),
    typecast("Float16_b", "Float32", lambda x: x, WIDE_FLOATS),
    typecast("Float32", "Int32",
             lambda x: np.where(np.abs(real(x)) < 2**31, np.int64(real(x)), -2**31), WIDE_FLOATS),
    typecast("Float32", "UInt32", lambda x: np.clip(np.int64(real(x)), 0, 2**32 - 1), WIDE_FLOATS),
    typecast("Float32", "UInt16", lambda x: np.clip(half_away(real(x)), 0, 65535) * 2**16,
             WIDE_FLOATS),
    typecast("Float32", "UInt8", lambda x: np.int64(real(x)) % 256, words(MODERATE)),
    typecast("Int32", "Float32", word, INT32),
    typecast("Int32", "Float16_b", bfloat16_half_away, INT32),
    typecast("Int32", "UInt16", lambda x: np.clip(x, 0, 65535) * 2**16, INT32),
    typecast("Int32", "UInt8", lambda x: x % 256, INT32),
    typecast("UInt32", "Float32", lambda x: word(single(x % 2**31) + (x & 2**31)), UINT32),
    typecast("UInt32", "Bfp8_b", bfloat16_half_away, integers(0, 2**31 - 1)),
    typecast("UInt32", "UInt16", lambda x: np.minimum(x, 65535) * 2**16, UINT32),
    typecast("UInt16", "Float32", word, UINT16),
    typecast("UInt16", "Float16_b", bfloat16_half_away, UINT16),
    typecast("UInt16", "Int32", lambda x: x, UINT16),
    quantiser("quant", lambda x, scale: quantised(real(x), scale), words(between(-200, 200))),
    quantiser("requant", quantised, integers(-127, 127)),
    quantiser("dequant", lambda x, scale: word((x + 3) * real(scale)), integers(-127, 127)),
]

# In 16-bit DST.
UINT16_FUNCTIONS = [
    *between_tiles("UInt16", UINT16),
    f("eqz_tile_uint16", lambda x: x == 0, UINT16, init="eqz_tile_init"),
    f("nez_tile_uint16", lambda x: x != 0, UINT16, init="nez_tile_init"),
]
