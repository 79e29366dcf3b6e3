package reword

import "strings"

// These lists are model-labelled.
const (
	numberWords = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
		eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion
		hundreds thousands millions billions dozen dozens half quarter once twice thrice single double triple couple
		second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth
		seventeenth eighteenth nineteenth twentieth teens twenties thirties forties fifties sixties seventies eighties nineties
		seconds minute minutes hour hours day days week weeks month months year years decade decades century centuries millennium
		inch inches foot feet yard yards mile miles meter meters metre metres kilometer kilometers kilometre kilometres
		centimeter centimeters acre acres pound pounds dollar dollars euro euros percent square
		january february march april june july august september october november december spring summer autumn fall winter
		total average sum`
	negativeWords  = `without hardly barely scarcely except`
	comparingWords = `more most less least fewer fewest than better best worse worst first last same equal different
		over under above below before after prior maximum minimum majority minority top bottom early late almost nearly exactly
		significant significantly`
	logicWords = `all every each any some several many much few little both either only just multiple numerous another other others and or but if
		though although however because since until during between within while when outside inside against through throughout around near
		can could may might must should will would always often frequently sometimes occasionally rarely seldom
		ever still already yet again also currently now ago
		someone somebody something anyone everyone his him her hers they their them north south east west northern southern eastern western`
	minorWords = `a an the of in on at to for from by with as into onto about up out off down per via upon
		be is are was were been being am has have had having do does did it its this that these those there
		who whom whose which what where how so such very too then s`
	// looseWords are the minor words that may come and go.
	looseWords = `a an the of for s that which who whom this these those it there do does`
	// particles make one meaning with the word before them, or are chosen by it.
	particles   = `of to with as from into up out off down about over away back that`
	determiners = `a an the his her its their s`
	auxiliaries = `be is are was were been being has have had having`
	// unchanging verbs have no form for the past that WordNet could list.
	unchanging = `bet bid broadcast burst cast cost cut fit forecast hit hurt let put quit read rid set shed shut slit split spread thrust upset wed`
)

func listed(list, word string) bool {
	for own := range strings.FieldsSeq(list) {
		if own == word {
			return true
		}
	}
	return false
}
