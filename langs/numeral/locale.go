package numeral

import (
	"embed"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"xinfotabs/langs"
)

//go:embed data/*.txt
var data embed.FS

// A locale is how one language reads and writes numbers.
type locale struct {
	tag            language.Tag
	zero           rune
	group, decimal string
	indian         bool // groups of two before the last three digits
	patterns       map[string][]string
	words          lexicon
	listed         bool // it has a word list, so a number that was spelled out can be found
	options        []string
	prefixes       []string
	duals          []string
}

var locales sync.Map

func localeOf(l langs.Language) *locale {
	load, ok := locales.Load(l)
	if !ok {
		load, _ = locales.LoadOrStore(l, sync.OnceValue(func() *locale { return newLocale(l) }))
	}
	return load.(func() *locale)()
}

func newLocale(language langs.Language) *locale {
	l := &locale{patterns: map[string][]string{}, words: newLexicon()}
	for name, forms := range entries(cldr(language)) {
		l.patterns[name] = strings.Split(forms, "|")
		l.learnPatterns(name, l.patterns[name])
	}
	own := ""
	if base := language.Base(); language.Script() == base.Script() || base.String() == "zh" {
		own = file(base.String())
	}
	l.listed = own != ""
	for name, words := range entries(file("common") + own) {
		if phrase, ok := strings.CutPrefix(name, "write "); !ok {
			l.learnWords(strings.Fields(name), strings.Fields(words))
		} else if language.Script() == language.Base().Script() {
			l.patterns[phrase] = strings.Split(words, "|")
		}
	}
	l.learnMarks(language.String())
	return l
}

// file is a data file's text, or nothing for a language that has none.
func file(name string) string {
	text, _ := data.ReadFile("data/" + name + ".txt")
	return string(text)
}

var cldrText = sync.OnceValue(func() string { return file("cldr") })

func cldr(l langs.Language) string {
	for _, tag := range []langs.Language{l, l.AsSource()} {
		if _, rest, ok := strings.Cut(cldrText(), "\n["+tag.String()+"]\n"); ok {
			section, _, _ := strings.Cut(rest, "\n[")
			return section
		}
	}
	return ""
}

func entries(text string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(text) {
			name, value, ok := strings.Cut(strings.TrimRight(line, "\r\n"), ": ")
			if ok && line[0] != '#' && !yield(name, value) {
				return
			}
		}
	}
}

// learnMarks reads the digits and marks off a sample, as x/text does not export them.
func (l *locale) learnMarks(tag string) {
	system := "latn"
	if named := l.patterns["digits"]; named != nil {
		system = named[0]
	}
	l.tag = language.Make(tag + "-u-nu-" + system)
	sample := message.NewPrinter(l.tag).Sprint(number.Decimal(1000000.5))
	marks := strings.FieldsFunc(sample, unicode.IsDigit)
	l.zero = []rune(sample)[0] - 1
	l.group, l.decimal = marks[0], marks[len(marks)-1]
	l.indian = strings.HasPrefix(ascii(sample), "10")
}

func (l *locale) has(option string) bool { return slices.Contains(l.options, option) }

// fill puts text in the named pattern, in the plural form that the amount takes.
func (l *locale) fill(name, text string, amount decimal) (string, bool) {
	forms := l.patterns[name]
	if forms == nil {
		return "", false
	}
	var digits []byte
	for _, digit := range []byte(amount.whole + amount.fraction) {
		digits = append(digits, digit-'0')
	}
	form := plural.Cardinal.MatchDigits(l.tag, digits, len(amount.whole), len(amount.fraction))
	label := [...]string{plural.Other: "other=", plural.Zero: "zero=", plural.One: "one=", plural.Two: "two=", plural.Few: "few=", plural.Many: "many="}[form]
	pattern := forms[0]
	for _, other := range forms[1:] {
		if rest, ok := strings.CutPrefix(other, label); ok {
			pattern = rest
		}
	}
	return strings.Replace(pattern, "{0}", text, 1), true
}
