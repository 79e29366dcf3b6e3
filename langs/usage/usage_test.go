package usage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"xinfotabs/langs"
	"xinfotabs/langs/usage"
)

func Example() {
	english := usage.Of(langs.English)
	fmt.Println(english.Shorthand["div."][0].Words, english.Honorifics.Has("Sir"))
	// Output: divorced in true
}

func TestEachLanguageHasSoundLists(t *testing.T) {
	for code := range strings.FieldsSeq("en de fr es af ro ru zh ko hi ar") {
		u := usage.Of(langs.MustParse(code))
		for _, set := range []usage.Set{u.Notes, u.Versions, u.PersonKeys, u.CopiedKeys, u.LinkKeys, u.WordingKeys, u.Spelling, u.Woman, u.Man} {
			if len(set) == 0 || set[""] {
				t.Errorf("%s has the list %v", code, set)
			}
		}
		if len(u.Months) != 0 && len(u.Months) != 12 {
			t.Errorf("%s has %d months", code, len(u.Months))
		}
		for word := range u.Woman {
			if !usage.Any().Woman[word] || usage.Any().Man[word] {
				t.Errorf("%s: among all languages, %q is not only a woman", code, word)
			}
		}
		for short, readings := range u.Shorthand {
			for _, r := range readings {
				if !strings.HasSuffix(short, ".") || r.Words == "" || !slices.Contains(strings.Fields("year date number after alone last any"), r.Place) {
					t.Errorf("%s: %q reads as %+v", code, short, r)
				}
			}
		}
	}
}

func TestOtherLanguages(t *testing.T) {
	if !usage.Of(langs.MustParse("de-AT")).Months.Has("März") {
		t.Error("de-AT lacks the lists of de")
	}
	if u := usage.Of(langs.MustParse("fi")); u.Months.Has("May") || u.Shorthand["m."] != nil {
		t.Error("fi has lists")
	}
}

func TestLetters(t *testing.T) {
	for code, letters := range map[string]string{"de": "öж", "ru": "жa", "zh": "汉한", "ko": "한か", "ja": "か한", "hi": "कع", "ar": "عक"} {
		own, foreign, script := []rune(letters)[0], []rune(letters)[1], usage.Letters(langs.MustParse(code))
		if !unicode.In(own, script...) || unicode.In(foreign, script...) {
			t.Errorf("%s should have %c and not %c", code, own, foreign)
		}
	}
}
