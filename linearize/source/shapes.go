package source

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
)

// domains end an address that has no scheme. Those that are also short words are left out,
// as a sentence may lack its space: "left.It was".
const domains = `com|org|net|edu|gov|mil|int|info|biz|io|tv|fm|co|uk|de|fr|jp|cn|ru|ca|au|nz|za|br|ch|nl|eu|kr|pl|dk|fi|cz|mx|ac`

const (
	urlPath = `[\w/?#=&%~+:@!$*.,;-]*(?:\([\w%,.-]*\)[\w/.-]*)?`
	ipa     = `[\x{250}-\x{2AF}ˈˌː]`
	degrees = `\d[\d.]*°(?:[\d.]+′(?:[\d.]+″)?)?`
)

// A shape is a kind of opaque text.
type shape struct {
	// hint is a quick test that every text with a match passes.
	hint    func(text string) bool
	pattern func() *regexp.Regexp
	// loose shapes run on into a sentence's punctuation, which is trimmed.
	loose bool
	// unless rules out a match.
	unless func(match string) bool
}

const digits = "0123456789"

var shapes = []shape{
	{hint: hasAny(":"), loose: true, pattern: pattern(`\b[a-z]{2,8}://` + urlPath)},
	{hint: hasInnerStop, loose: true, pattern: pattern(`\b(?:(?i:www)\d?(?:\.[\w-]+)+|(?:[\w-]+\.)+(?:` + domains + `)\b(?:\.[a-z]{2}\b)?|[a-z][a-z\d-]{2,}(?:\.[a-z]{2,3})+/)(?:/?\b` + urlPath + `|/)?`)},
	{hint: hasInnerStop, pattern: pattern(`\b[a-z]{3,}(?:\.[a-z]+){2,}\b`)},
	{hint: hasAny("@"), pattern: pattern(`[\w.+-]*@\w[\w-]*(?:\.[\w-]+)*`)},
	{hint: hasAny("#"), pattern: pattern(`\B#(?:[A-Za-z]\w+|[\dA-Fa-f]{6}\b)`)},
	{hint: hasAny("{<`"), pattern: pattern(`\{\{[^{}]*\}\}|\$?\{[\w.:]*\}|</?[A-Za-z][\w-]*(?: [\w-]+="[^"<>]*")* ?/?>|` + "`[^`\\s]+`")},
	{hint: hasAny("%"), pattern: pattern(`\B%(?:\d\$|\(\w+\)|\.\d)?[sdf]\b`)},
	{hint: hasAny("_"), pattern: pattern(`\b_*[A-Za-z\d]+(?:_+[A-Za-z\d]+)+_*\b|\b__\w+`)},
	{hint: hasAny("/["), pattern: pattern(`/[^/\s\d][^/\d]*/|\[[^\[\]\d]+\]`), unless: func(match string) bool { return !phonetic().MatchString(match) }},
	{hint: hasAny("°"), pattern: pattern(degrees + `[NS],? ` + degrees + `[EW]`)},
	{hint: hasInnerStop, pattern: pattern(`\bv\d+(?:\.\d+)+\b|\b\d+\.(?:x\b|\d+(?:\.(?:\d+|x))+(?:-[a-z]+\.?\d*)?\b)`), unless: func(match string) bool { return amountOrDate().MatchString(match) }},
	{hint: mayHaveCode, pattern: pattern(`\b\d+(?:-\d+){2,}-[\dX]+\b|\b(?:UTC|GMT) ?[+−-]\d+(?::\d\d)?|\b(?:\d+[A-Z]+\d|[A-Z]+-?\d)(?:-?[A-Z\d])*(?:\.\d+)?\b`), unless: isMoney},
}

var (
	phonetic     = pattern(ipa)
	amountOrDate = pattern(`^(?:\d{1,3}(?:\.\d{3})+|\d\d?\.\d\d?\.\d{4}|\d{4}\.\d\d?\.\d\d?)$`)
	plainVersion = pattern(`\d+\.\d+`)
)

func hasAny(signs string) func(string) bool {
	return func(text string) bool { return strings.ContainsAny(text, signs) }
}

func hasInnerStop(text string) bool {
	return strings.Count(strings.TrimRight(text, "."), ".") > strings.Count(text, ". ")
}

// mayHaveCode looks for a digit straight after a capital, a plus or a minus.
func mayHaveCode(text string) bool {
	capital := func(c byte) bool { return 'A' <= c && c <= 'Z' }
	digit := func(c byte) bool { return '0' <= c && c <= '9' }
	for i := 1; i < len(text); i++ {
		if before := text[i-1]; digit(text[i]) && (capital(before) || before == '-' || before == '+' || strings.HasSuffix(text[:i], "−")) {
			return true
		}
	}
	return false
}

// isMoney tells "USD275.41" from a code.
func isMoney(match string) bool {
	letters := strings.IndexFunc(match, func(c rune) bool { return !unicode.IsUpper(c) })
	_, err := currency.ParseISO(match[:max(0, letters)])
	return err == nil
}
