package perturb

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/langs"
	"xinfotabs/langs/numeral"
)

// The parts that a row may play in the date rules.
const (
	birth    = "birth"
	death    = "death"
	adult    = "adult"    // what the subject did when grown, and alive
	kin      = "kin"      // other people's dates
	later    = "later"    // what may follow a death
	age      = "age"      // an age in a row of its own
	recorded = "recorded" // comes before released
	released = "released"
)

var roles = sync.OnceValue(func() map[string]string {
	return byKey(`birth: born, date of birth, birth date, birthdate, foaled
death: died, date of death, death date
adult: spouse, spouses, partner, partners, domestic partner, years active, years of service, service/branch, alma mater, education, thesis, in office, playing career, debut, turned pro, institutions, employer, political party, ordination, children, awards
kin: parent, parents, father, mother, relative, relatives, family, siblings, influences, sire, dam
later: burial, buried, resting place, body discovered, canonized, beatified, monuments
age: age
recorded: recorded
released: released, release date, release dates`)
})

// A reading is what the date rules know of a row.
type reading struct {
	role    string
	periods []numeral.Period
	// dateRow is set if a date is what the row states, and not a remark on it.
	dateRow bool
	// onlyDates is set if it has no words but those of dates.
	onlyDates bool
	// vague is set if it tells a time that periods do not capture.
	vague bool
	// widowed is set if it refers to a death.
	widowed bool
}

var patterns = sync.OnceValue(func() (p struct{ era, widowed, timeWords, age, ageNow *regexp.Regexp }) {
	p.era = regexp.MustCompile(`\b(B\.?C|BCE|A\.?D|CE|AH|[Cc]entury|[Cc]enturies)\b|\b\d{1,2}[/.]\d{1,2}[/.]\d{2,4}\b`)
	p.widowed = regexp.MustCompile(`(?i)\b(his|her|until) death\b`)
	p.timeWords = regexp.MustCompile(`\b(years?|months?|ago|to|and|c)\b`)
	p.age = regexp.MustCompile(`(?i)\b(aged?)[\s\x{a0}]+(\d+(?:\s?(?:[-–/]|or)\s?\d+)?)`)
	p.ageNow = regexp.MustCompile(`\s*\(age[\s\x{a0}][^)]*\)`)
	return p
})

func read(key string, values []string, from langs.Language) reading {
	text := strings.Join(values, " ; ")
	r := reading{role: roles()[perturbed.FoldKey(key)], periods: numeral.Periods(text, from), widowed: patterns().widowed.MatchString(text)}
	rest, done := "", 0
	for _, p := range r.periods {
		rest, done = rest+text[done:max(done, p.Start)]+" ", p.End
	}
	rest += text[done:]
	figures, dated := strings.ContainsFunc(rest, unicode.IsDigit), len(r.periods) > 0
	named := slices.Contains([]string{birth, death, recorded, released}, r.role)
	r.dateRow = named || dated && !strings.ContainsFunc(text[:r.periods[0].Start], unicode.IsDigit) && r.periods[0].Start <= len("( ca. ")
	r.onlyDates = dated && r.dateRow && !strings.ContainsFunc(patterns().timeWords.ReplaceAllString(rest, ""), unicode.IsLetter)
	// Ages are found only in English, so in another language any figure beside a date may be one.
	r.vague = figures && (named && !dated || r.role == age || r.dateRow && from.Base() != langs.English || patterns().era.MatchString(text)) ||
		r.dateRow && patterns().era.MatchString(text)
	return r
}

// start is the earliest of a row's dates, and end the latest.
func (r reading) start() numeral.Period {
	return slices.MinFunc(r.periods, func(a, b numeral.Period) int { return a.Last - b.Last })
}

func (r reading) end() numeral.Period {
	return slices.MaxFunc(r.periods, func(a, b numeral.Period) int { return a.First - b.First })
}

// precedes tells whether all of a row's dates may be no later than all of another's.
func (r reading) precedes(other reading) bool { return r.end().First <= other.start().Last }
