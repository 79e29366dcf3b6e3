"""Writes langs/numeral/data/cldr.txt from the CLDR data in Babel (pip install babel).

usage: cldr_numerals.py
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.core import get_cldr_version

LANGS = Path(__file__).resolve().parent.parent / "langs"
SPELLED = [
    "duration-second", "duration-minute", "duration-hour", "duration-day", "duration-week", "duration-month",
    "duration-year", "length-meter", "length-kilometer", "length-centimeter", "length-mile", "length-foot",
    "length-inch", "area-acre", "area-hectare", "area-square-mile", "area-square-kilometer", "mass-kilogram",
    "mass-gram",
]
SYMBOLS = [
    "duration-minute", "length-meter", "length-kilometer", "length-centimeter", "length-millimeter",
    "length-mile", "length-foot", "length-inch", "area-hectare", "area-square-mile", "area-square-kilometer",
    "area-square-meter", "area-square-foot", "mass-kilogram", "mass-gram", "mass-milligram", "mass-pound",
    "speed-kilometer-per-hour", "speed-mile-per-hour",
]


def plurals(patterns: Mapping[str, str]) -> list[str]:
    """The general form, then each plural form that differs from it and shows the number."""
    other = patterns.get("other", "")
    if "{0}" not in other:
        return []
    forms = ("zero", "one", "two", "few", "many")
    return [other] + [f"{f}={p}" for f in forms if "{0}" in (p := patterns.get(f, "")) and p != other]


def date(pattern: str) -> str:
    fields = {"y": "{y}", "d": "{d}", "MMM": "{MMMM}", "LLL": "{LLLL}", "M": "{M}", "L": "{M}"}

    def field(match: re.Match[str]) -> str:
        text = match.group()
        return text.strip("'") if text[0] == "'" else fields.get(text[:3]) or fields.get(text[0], "")

    return re.sub(r"'[^']*'|([A-Za-z])\1*", field, pattern).strip()


def around(pattern: str) -> str:
    return re.sub("[#0,.]+", "{0}", re.sub("[\u200e\u200f]", "", pattern.split(";")[0]))


def facts(locale: Locale) -> Iterator[tuple[str, list[str]]]:
    yield "digits", [locale.default_numbering_system]
    for name, context, width in (
        ("months", "format", "wide"),
        ("months alone", "stand-alone", "wide"),
        ("months short", "format", "abbreviated"),
    ):
        yield name, [locale.months[context][width][m] for m in range(1, 13)]
    yield "date ymd", [date(locale.date_formats["long"].pattern)]
    for name, skeleton in (("ym", "yMMMM"), ("md", "MMMMd")):
        yield f"date {name}", [date(locale.datetime_skeletons[skeleton].pattern)]
    yield "money", [around(locale.currency_formats["standard"].pattern)]
    yield "short percent", [around(locale.percent_formats[None].pattern)]
    compact = locale.compact_decimal_formats["long"]
    for power in range(3, 13):
        size = str(10**power)
        patterns = {form: sizes[size].pattern for form, sizes in compact.items() if size in sizes}
        if patterns.get("other", "").count("0") == 1 and patterns["other"] != "0":
            yield f"power {power}", plurals({f: p.replace("0", "{0}").replace("'", "") for f, p in patterns.items()})
    for width, units in (("long", SPELLED), ("short", SYMBOLS)):
        for unit in units:
            patterns = locale._data["unit_patterns"].get(unit, {}).get(width, {})
            yield f"{width} {unit.split('-', 1)[1]}", plurals(patterns)
    yield "long years-ago", plurals(locale._data["date_fields"]["year"].get("past", {}))


def main() -> None:
    lines = [
        f"# From Unicode CLDR {get_cldr_version()}, by scripts/cldr_numerals.py. Do not edit.",
        "# Copyright Unicode, Inc. Unicode License v3: https://www.unicode.org/license.txt",
    ]
    for row in (LANGS / "data/languages.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        tag = row.split("\t")[0]
        try:
            locale = Locale.parse({"tl": "fil"}.get(tag, tag), sep="-")
        except UnknownLocaleError:
            print(f"CLDR lacks {tag}")
            continue
        if locale.months["format"]["wide"][1] == "M01":
            print(f"CLDR has only placeholders for {tag}")
            continue
        lines.append(f"[{tag}]")
        # Units and years that a locale does not translate inherit placeholders such as "-{0} y".
        lines += [f"{name}: {'|'.join(forms)}" for name, forms in facts(locale) if forms and forms[0][0] != "-"]
    (LANGS / "numeral/data/cldr.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
