// Package langs holds languages as data: their tags, names and scripts, how each model
// family spells them, and the best models for each.
//
// Start with [Parse], as every other package takes a [Language]. [Ranked] names the models for a
// direction. The subpackages hold what is known of each language: glossary has settled keys and
// values, numeral writes and compares numbers and dates, and usage and words are word lists.
// All is built in, read on first use, and safe for concurrent use.
package langs

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// A Language is a language with the script and region that were asked for, if any.
// It need not be one of All: a model or a server that is named may know others.
// Languages can be compared with ==. The zero Language is none, and no model has it.
type Language struct{ code, script, region string }

// English is the language that models are ranked to and from.
var English = Language{code: "en"}

// Parse reads a BCP 47 tag or an ISO 639 code, in any case: de, DE, deu, pt-BR, zh_Hant.
func Parse(text string) (Language, error) {
	spelling := strings.TrimSpace(text)
	if strings.EqualFold(spelling, "ns") {
		spelling = "nso" // M2M100's own code for Northern Sotho is in no standard.
	}
	raw, err := language.Raw.Parse(spelling)
	tag, _ := language.Default.Canonicalize(raw)
	base, script, region := tag.Raw()
	if err != nil || slices.Contains([]string{"und", "mul", "mis", "zxx"}, base.String()) {
		return Language{}, fmt.Errorf("unknown language %q: give a code such as de, deu or pt-BR; `xinfotabs langs` lists them", text)
	}
	l := Language{code: base.String()}
	if rawBase, _, _ := raw.Raw(); rawBase.String() == "tl" {
		l.code = "tl" // x/text renames Tagalog to fil, but the models and their users say tl.
	}
	if script != (language.Script{}) {
		l.script = script.String()
	}
	if region != (language.Region{}) {
		l.region = region.String()
	}
	if len(tag.Variants())+len(tag.Extensions()) > 0 {
		return Language{}, fmt.Errorf("language %q has a variant or an extension, which no model honours: use %s", text, l)
	}
	return l, nil
}

// MustParse is Parse for tags that are known to be right. It panics on any other.
func MustParse(text string) Language {
	l, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return l
}

// CheckDirection gives an error if either language was left unset.
func CheckDirection(from, to Language) error {
	if from == (Language{}) || to == (Language{}) {
		return fmt.Errorf("a language is missing in the direction from %q to %q: set From and To with langs.Parse", from, to)
	}
	return nil
}

// String is the BCP 47 tag, such as de or pt-BR.
func (l Language) String() string {
	if l == l.Base() {
		return l.code
	}
	return joinParts("-", l.code, l.script, l.region)
}

func joinParts(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// MarshalText writes the tag.
func (l Language) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a tag as Parse does.
func (l *Language) UnmarshalText(text []byte) (err error) {
	*l, err = Parse(string(text))
	return err
}

// Name is the name in English, which tells any region or script that makes a difference.
func (l Language) Name() string {
	if r := l.record(); r != nil {
		return r["name"]
	}
	if name := display.English.Tags().Name(language.Make(l.String())); name != "" {
		return name
	}
	return l.String()
}

// Base is the language with no script or region.
func (l Language) Base() Language { return Language{code: l.code} }

// Plain tells whether l asks for no more than its Base does: de and zh-Hans are plain,
// pt-BR and zh-Hant are not. A model that has only the base language honours only these.
func (l Language) Plain() bool {
	if r := l.record(); r != nil {
		return !strings.Contains(r["tag"], "-")
	}
	return l.region == "" && l.Script() == l.Base().Script()
}

// AsSource is what a model must know in order to read l. A region makes no difference to
// reading, but its script does: en-GB gives en, and zh-TW gives zh-Hant.
func (l Language) AsSource() Language {
	if script := l.Script(); script != l.Base().Script() {
		return Language{code: l.code, script: script}
	}
	return l.Base()
}

// Script is the ISO 15924 code of the script that was asked for, or else of the usual one.
func (l Language) Script() string {
	if l.script != "" {
		return l.script
	}
	if r, ok := languages()[l.String()]; ok {
		return r["script"]
	}
	script, _ := language.Make(l.String()).Script()
	return script.String()
}

// RightToLeft tells whether the language's script runs from right to left.
func (l Language) RightToLeft() bool {
	if r := l.record(); r != nil {
		return r["direction"] == "rtl"
	}
	return slices.Contains([]string{"Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"}, l.Script())
}
