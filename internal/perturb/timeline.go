package perturb

import (
	"xinfotabs/langs/numeral"
)

// year is one in the notation of a numeral.Period.
const year = 10000

const longestAge = 105

// youngestAt is the age below which a row is not believable, or 0. A table's subject lived to do something.
func youngestAt(role string) int {
	switch role {
	case adult:
		return 16
	case death:
		return 25
	}
	return 0
}

// possible tells whether two rows of a table can both be true, whatever the original said.
func possible(a, b reading) bool {
	switch {
	case len(a.periods) == 0 || len(b.periods) == 0 || a.vague || b.vague || a.role == b.role || b.role == kin:
		return true
	case a.role == birth:
		lifelong := b.role == death || b.role == adult && b.end().First != numeral.Ongoing
		return a.start().First <= b.start().Last && (!lifelong || b.end().First <= a.start().Last+longestAge*year)
	case a.role == death && b.role == later:
		return a.start().First <= b.start().Last
	case a.role == adult && b.role == death, a.role == recorded && b.role == released:
		return a.precedes(b)
	}
	return true
}

// fits tells whether row i of a copy agrees with its other rows. Besides what is possible at all,
// dates keep the order that they had in the original. That covers keys without number: laid down
// before launched, founded before dissolved.
func fits(original, now []reading, i int) bool {
	inOrder := func(a, b int) bool {
		if len(now[a].periods) == 0 || len(now[b].periods) == 0 || !original[a].dateRow && !original[b].dateRow {
			return true
		}
		// A child actor, or a racehorse, may be as young in a copy as in the original.
		if youngest := youngestAt(original[b].role); original[a].role == birth && youngest > 0 {
			least := min(youngest*year, original[b].start().Last-original[a].start().First)
			return now[a].start().First+least <= now[b].start().Last
		}
		if original[a].precedes(original[b]) {
			return now[a].precedes(now[b])
		}
		return original[a].start().First > original[b].start().Last || now[a].start().First <= now[b].start().Last
	}
	agree := func(a, b int) bool { return possible(now[a], now[b]) && inOrder(a, b) }
	for other := range now {
		if other != i && (!agree(i, other) || !agree(other, i)) {
			return false
		}
	}
	return true
}
