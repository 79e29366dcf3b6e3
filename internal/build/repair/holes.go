package repair

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"xinfotabs/langs"
	"xinfotabs/translate"
)

var errHole = errors.New("the model cannot write a character of the translation")

// hole marks where the model wrote its unknown token. It is a character for private use.
const hole = "\ue000"

var (
	wordOrHole = regexp.MustCompile(`[\pL\pM` + hole + `]+`)
	symbols    = regexp.MustCompile(`(?:[^\pL\pM\pZ\x00-\x7f]|[{}<\\^~` + "`" + `])+`)
)

// mended gives a reply's text with what the model's vocabulary lacks put back: a word as the
// source spells it, else the letter that the language would have there, else the source's
// next symbol.
func mended(request translate.Request, result translate.Result, to langs.Language) (string, error) {
	if !slices.ContainsFunc(result.Tokens, func(token translate.Token) bool { return token.Unknown }) {
		return result.Text, nil
	}
	var holed strings.Builder
	for _, token := range result.Tokens {
		if holed.WriteString(token.Text); token.Unknown {
			holed.WriteString(hole)
		}
	}
	words := wordOrHole.FindAllString(request.Text, -1)
	missing := slices.DeleteFunc(symbols.FindAllString(request.Text, -1), func(symbol string) bool { return strings.Contains(holed.String(), symbol) })
	text := wordOrHole.ReplaceAllStringFunc(holed.String(), func(word string) string {
		if !strings.Contains(word, hole) {
			return word
		}
		if word != hole || len(missing) == 0 {
			if whole, ok := fromSource(word, words); ok {
				return whole
			}
			if whole, ok := to.Complete(word, hole); ok {
				return whole
			}
		}
		for ; len(missing) > 0 && strings.Contains(word, hole); missing = missing[1:] {
			word = strings.Replace(word, hole, missing[0], 1)
		}
		return word
	})
	if strings.Contains(text, hole) {
		return "", errHole
	}
	return request.Prefix + text, nil
}

// fromSource finds the word whose other letters fit, perhaps with an ending that grammar added.
func fromSource(word string, sourceWords []string) (string, bool) {
	letters := []rune(word)
	for ending := range min(3, len(letters)) {
		stem := string(letters[:len(letters)-ending])
		if !strings.Contains(stem, hole) || strings.Contains(word[len(stem):], hole) {
			break
		}
		fits := regexp.MustCompile("^" + strings.ReplaceAll(stem, hole, `[^\x00-\x7f]+`) + "$")
		if at := slices.IndexFunc(sourceWords, fits.MatchString); at >= 0 {
			return sourceWords[at] + word[len(stem):], true
		}
	}
	return "", false
}
