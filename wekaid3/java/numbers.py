"""Java's division, and its and Weka's texts for numbers."""

import math


def ratio(top: float, bottom: float) -> float:
    """Division as in Java, where dividing by 0 is no error."""
    return top / bottom if bottom else math.copysign(math.inf, top) if abs(top) > 0 else math.nan


def _shortest(value: float) -> tuple[str, int]:
    """Java 17's digits for abs(value), and how many stand before the point.

    They are the fewest that read back, but for long whole numbers and powers of two.
    """
    value = abs(float(value))
    is_odd_case = value >= 2**53 or (0 < value < 1e-5 and math.frexp(value)[0] == 0.5)
    mantissa, _, exponent = (_longer_text(value) if is_odd_case else repr(value)).partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    return digits.rstrip("0"), len(digits) - len(fraction) + int(exponent or 0)


def _longer_text(value: float) -> str:
    if 1 < value < 2**63:
        # All its digits, less those that are below a quarter of the gap between doubles.
        unit = 10 ** (len(str(int(math.ulp(value) / 4))) - 1)
        return str((int(value) + unit // 2) // unit * unit)
    from fractions import Fraction

    # Digits end once they are strictly nearer than half the gap to the double below.
    exact, reach = Fraction(value), Fraction(value - math.nextafter(value, 0)) / 2
    place = math.floor(math.log10(value))
    while True:
        digits, rest = divmod(exact, step := Fraction(10) ** place)
        if min(rest, step - rest) < reach:
            return f"{digits + 1 if 2 * rest > step else digits}e{place}"
        place -= 1


def _sign(value: float) -> str:
    return "-" if math.copysign(1, value) < 0 else ""


def _with_point(scaled: int, places: int) -> str:
    digits = str(scaled).rjust(places + 1, "0")
    return f"{digits[:-places]}.{digits[-places:]}" if places else digits


def _trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def java_text(value: float) -> str:
    """Double.toString."""
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else _sign(value) + "Infinity"
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(float(value))
    digits, point = _shortest(value)
    return f"{_sign(value)}{digits[0]}.{digits[1:] or '0'}E{point - 1}"


def fixed(value: float, places: int) -> str:
    """String.format's %.nf, which rounds the shortest decimal form half up."""
    digits, point = _shortest(value)
    kept = point + places
    scaled = (int(digits.ljust(kept + 1, "0")[: kept + 1]) + 5) // 10 if kept >= 0 else 0
    return _sign(value) + _with_point(scaled, places)


def rounded_exactly(value: float, places: int) -> str:
    """Weka 3.8's usual format: the exact binary value, rounded half away from zero."""
    if not math.isfinite(value):
        return java_text(value)
    if abs(value) >= 10.0 ** (15 - places):
        digits, point = _shortest(value)
        if len(digits) - point <= places:
            return _trimmed(fixed(value, places))
    # Python rounds a true half to even; DecimalFormat also takes the smallest half for a true one.
    is_half = math.ldexp(value, places + 1) % 2 == 1
    if is_half or (places >= 3 and abs(value) == 5 / 10 ** (places + 1)):
        top, bottom = abs(value).as_integer_ratio()
        return _sign(value) + _trimmed(_with_point(top * 10**places // bottom + 1, places))
    return _trimmed(f"{value:.{places}f}")


def rounded_product(value: float, places: int) -> str:
    """Weka 3.6's usual format: value·10ⁿ is rounded first, so near-halves often go up."""
    product = abs(value) * 10.0**places
    if not product < 2.0**63:
        return java_text(value)
    scaled = int(product + 0.5)
    return (_sign(value) if scaled else "") + _trimmed(_with_point(scaled, places))


def hundredths(value: float) -> str:
    """As J48 and AdaBoostM1 print a weight: rounded half up, then as Java prints it."""
    return java_text(math.floor(100 * value + 0.5) / 100)


def aligned(text: str, width: int, places: int) -> str:
    """A number padded so that points line up. One that does not fit is left as it is."""
    whole, point, fraction = text.partition(".")
    room = width - places - 1 if places else width
    if len(whole) > room or places >= width or "E" in text:
        return text
    return (whole.rjust(room) + point + fraction).ljust(width)
