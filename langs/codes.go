package langs

import "golang.org/x/text/language"

// A Family is a group of models that spell languages alike.
type Family string

// The families, each with how it spells German.
const (
	M2M100  Family = "m2m100"  // de
	MBart50 Family = "mbart50" // de_DE
	NLLB    Family = "nllb"    // deu_Latn
	MADLAD  Family = "madlad"  // de
	Marian  Family = "marian"  // deu, de
)

// Codes gives the family's spellings of the language, best first and without the marks
// around them (__de__, <2de>, >>deu<<). It is empty if the family cannot honour the language
// with its script and region.
//
// NLLB, MADLAD and Marian know more languages than are listed. For those the spellings follow
// the family's pattern, and only a model's vocabulary can tell whether it has one.
func (l Language) Codes(family Family) []string {
	if r := l.record(); r != nil {
		return r.list(string(family))
	}
	base, err := language.ParseBase(l.code)
	if err != nil {
		return nil
	}
	switch iso3 := base.ISO3(); {
	case family == MADLAD && l.Plain():
		return []string{l.code}
	case family == MADLAD:
		return []string{joinParts("_", l.code, l.script, l.region)}
	case family == NLLB && l.region == "" && l.Script() == unknownScript:
		return []string{iso3 + "_Latn", iso3 + "_Arab", iso3 + "_Deva"}
	case family == NLLB && l.region == "":
		return []string{iso3 + "_" + l.Script()}
	case family == Marian && l.Plain():
		return []string{iso3, iso3 + "_" + l.Script(), l.code}
	case family == Marian && l.region == "":
		return []string{iso3 + "_" + l.script}
	case family == Marian && l.script == "":
		return []string{l.code + "_" + l.region}
	}
	return nil
}

// unknownScript is what x/text answers for a language whose script it does not know.
const unknownScript = "Zzzz"
