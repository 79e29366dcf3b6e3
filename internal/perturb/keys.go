package perturb

import (
	"fmt"
	"strings"

	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/internal/dataset/tabpert"
	"xinfotabs/internal/problem"
)

// builtInCategories are the keys whose values may stand for each other. They are model-labelled.
// Keys of dates and of sums of money need no list, as their values tell.
const builtInCategories = `Film maker: directed by, director, produced by, written by, screenplay by, story by, edited by, cinematography, created by
Performer: starring, narrated by, voices of
Composer: music by, songwriter, composer, lyricist
Band member: members, past members
Comics artist: writer, penciller, inker, letterer, colorist, editor
Partner: spouse, spouses, partner, partners, domestic partner
Scholar: doctoral advisor, doctoral students, academic advisors, other notable students, notable students, influences, influenced
Leader: president, vice president, prime minister, governor, mayor, vice mayor, chief minister, chancellor, provost, chairman
Office holder: preceded by, succeeded by, predecessor, successor
Horse: sire, grandsire, damsire
Film company: production company, production companies, distributed by, distributor
Record label: label, labels
Publisher: publisher, published by, english publisher
Place: origin, residence, home town, hometown, headquarters, place of birth, birthplace, billed from
Country: country, country of origin, place of origin, national origin, sovereign state
Nationality: nationality, citizenship
School: alma mater, education, college
Occupation: occupation, occupations, profession
Genre: genre, genres
Field: field, fields, main interests
Instrument: instrument, instruments
Language: language, languages, official language, official languages, national language, common languages, original language
Airline: hub for, focus city for
Height: height, billed height
Weight: weight, billed weight`

// byKey reads lines of "name: key, key".
func byKey(lines string) map[string]string {
	names := map[string]string{}
	for line := range strings.Lines(lines) {
		name, keys, _ := strings.Cut(line, ":")
		for key := range strings.SplitSeq(keys, ",") {
			names[perturbed.FoldKey(key)] = name
		}
	}
	return names
}

// ReadKeyCategories reads a file of TabPert's, and gives the categories of each key.
func ReadKeyCategories(path string) (map[string][]string, error) {
	var problems problem.List
	categories, _ := tabpert.ReadCategories(path, &problems)
	if err := problems.Err(); err != nil || categories != nil {
		return categories, err
	}
	return nil, fmt.Errorf("--key-categories: there is no file %s", path)
}

// keyCategories gives the category of each folded key that has one. A user's, which are by key, replace the built-in ones.
func keyCategories(own map[string][]string) map[string]string {
	if own == nil {
		return byKey(builtInCategories)
	}
	categories := map[string]string{}
	for key, names := range own {
		for _, name := range names {
			if earlier, listed := categories[perturbed.FoldKey(key)]; !listed || name < earlier {
				categories[perturbed.FoldKey(key)] = name
			}
		}
	}
	return categories
}
