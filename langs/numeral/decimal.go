package numeral

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A decimal is a figure's value in ASCII digits, with the zeros that it was written with.
type decimal struct {
	whole, fraction string
	grouped         bool
}

// digitValue relies on Unicode keeping each script's digits in runs of ten, from zero.
func digitValue(r rune) rune {
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return (r - first) % 10
}

// ascii gives a figure in ASCII digits and marks.
func ascii(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case unicode.IsDigit(r):
			return '0' + digitValue(r)
		case unicode.IsSpace(r):
			return ' '
		case r == '’' || r == '٬':
			return '\''
		}
		return r
	}, text)
}

func digitRuns(text string) []string {
	return strings.FieldsFunc(ascii(text), func(r rune) bool { return r < '0' || r > '9' })
}

// parse reads a figure whose decimal mark is point. Any other one mark may group it, in
// threes or in the Indian way.
func parse(figure, point string) (decimal, bool) {
	figure = strings.ReplaceAll(ascii(figure), ", ", " ")
	whole, fraction, _ := strings.Cut(strings.Replace(figure, "٫", point, 1), point)
	groups := digitRuns(whole)
	if len(groups) == 0 || strings.Trim(fraction, "0123456789") != "" {
		return decimal{}, false
	}
	if len(groups) > 1 {
		mark, last := whole[len(groups[0]):][:1], len(groups)-1
		if strings.Join(groups, mark) != whole || len(groups[0]) > 3 || whole[0] == '0' || len(groups[last]) != 3 {
			return decimal{}, false
		}
		for _, group := range groups[1:last] {
			if len(group) != len(groups[1]) || len(group) != 3 && (len(group) != 2 || mark != ",") {
				return decimal{}, false
			}
		}
	}
	return decimal{strings.Join(groups, ""), fraction, len(groups) > 1}, true
}

// readings gives what a figure may mean: the language's own reading, then that with the
// other decimal mark. A version or a numeric date has neither.
func (l *locale) readings(figure string) []decimal {
	if strings.Trim(figure, "0123456789") == "" && figure != "" {
		return []decimal{{whole: figure}}
	}
	points := [2]string{".", ","}
	if l.decimal == "," {
		points = [2]string{",", "."}
	}
	var found []decimal
	for _, point := range points {
		if d, ok := parse(figure, point); ok && (found == nil || found[0] != d) {
			found = append(found, d)
		}
	}
	return found
}

// key is the same for equal values.
func (d decimal) key() string {
	whole := strings.TrimLeft(d.whole, "0")
	if whole == "" {
		whole = "0"
	}
	return strings.TrimSuffix(whole+"."+strings.TrimRight(d.fraction, "0"), ".")
}

func (d decimal) float() float64 {
	value, _ := strconv.ParseFloat(d.key(), 64)
	return value
}

// keyOf is a computed value's key, without the noise of binary fractions.
func keyOf(value float64) string {
	if value != float64(int32(value)) {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', 14, 64), 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// shift multiplies by a power of ten, exactly.
func (d decimal) shift(power int) decimal {
	if power == 0 {
		return d
	}
	padding := strings.Repeat("0", max(power, -power))
	digits := padding + d.whole + d.fraction + padding
	point := len(padding) + len(d.whole) + power
	whole, fraction, _ := strings.Cut(decimal{whole: digits[:point], fraction: digits[point:]}.key(), ".")
	return decimal{whole, fraction, len(whole) > 4}
}

// format groups only what was grouped, as a bare run of digits may be a year or a code.
func (l *locale) format(d decimal) string {
	var out strings.Builder
	for i, digit := range d.whole {
		left := len(d.whole) - i
		if d.grouped && i > 0 && (l.indian && left >= 3 && left%2 == 1 || !l.indian && left%3 == 0) {
			out.WriteString(l.group)
		}
		out.WriteRune(digit)
	}
	if d.fraction != "" {
		out.WriteString(l.decimal + d.fraction)
	}
	return l.digits(out.String())
}

func (l *locale) digits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return l.zero + digitValue(r)
		}
		return r
	}, text)
}
